#pragma once

namespace spar {

// Whether the other end of an accepted TCP connection is a socket of this process's user, on this
// machine. Root is a user like any other. False wherever the kernel does not say.
bool is_from_own_user(int connection);

// The same for the socket that would accept a connection to that port of 127.0.0.1.
bool is_own_user_listening(int port);

}  // namespace spar
