#include "coordinator/api/access/own_user.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstring>
#include <optional>

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/tcp.h>

namespace spar {
namespace {

// One end of a connection, in network byte order. Of IPv4, or of IPv6.
struct SocketEnd {
  sa_family_t family = AF_UNSPEC;
  in_port_t port = 0;
  in6_addr address{};
};

// `get_name` is getsockname or getpeername.
std::optional<SocketEnd> socket_end(int connection, decltype(getsockname) get_name) {
  sockaddr_in6 six{};
  socklen_t size = sizeof six;
  // NOLINTNEXTLINE(*-reinterpret-cast): the socket API's way.
  if (get_name(connection, reinterpret_cast<sockaddr*>(&six), &size) != 0) return std::nullopt;
  SocketEnd end{.family = six.sin6_family, .port = six.sin6_port, .address = six.sin6_addr};
  if (end.family == AF_INET) {
    sockaddr_in four{};
    std::memcpy(&four, &six, sizeof four);
    std::memcpy(&end.address, &four.sin_addr, sizeof four.sin_addr);
  }
  return end;
}

// What sock_diag(7) knows of this machine's socket from `source` to `destination`. Where there is
// none, it may give one that listens at `source`.
std::optional<inet_diag_msg> find_socket(const SocketEnd& source, const SocketEnd& destination) {
  struct {
    nlmsghdr header;
    inet_diag_req_v2 body;
  } request{};
  request.header = {
      .nlmsg_len = sizeof request, .nlmsg_type = SOCK_DIAG_BY_FAMILY, .nlmsg_flags = NLM_F_REQUEST};
  request.body = {.sdiag_family = static_cast<__u8>(source.family),
                  .sdiag_protocol = IPPROTO_TCP,
                  .id = {.idiag_sport = source.port,
                         .idiag_dport = destination.port,
                         .idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}}};
  std::memcpy(&request.body.id.idiag_src, &source.address, sizeof source.address);
  std::memcpy(&request.body.id.idiag_dst, &destination.address, sizeof destination.address);

  struct {
    nlmsghdr header;
    inet_diag_msg body;
  } reply{};
  const int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
  if (kernel < 0) return std::nullopt;
  // The reply is queued by the time that send() returns.
  const bool has_reply = send(kernel, &request, sizeof request, 0) == sizeof request &&
                         recv(kernel, &reply, sizeof reply, MSG_DONTWAIT) == sizeof reply;
  close(kernel);
  if (!has_reply || reply.header.nlmsg_type != SOCK_DIAG_BY_FAMILY) return std::nullopt;
  return reply.body;
}

}  // namespace

bool is_from_own_user(int connection) {
  const auto ours = socket_end(connection, getsockname);
  const auto theirs = socket_end(connection, getpeername);
  const auto found = ours && theirs ? find_socket(*theirs, *ours) : std::nullopt;
  // A socket that its process has closed has no inode, and shows root's uid.
  if (!found || found->idiag_inode == 0 || found->idiag_uid != geteuid()) return false;
  const bool is_connected = found->idiag_state == TCP_ESTABLISHED ||
                            found->idiag_state == TCP_FIN_WAIT1 ||
                            found->idiag_state == TCP_FIN_WAIT2;
  // Had the connection been reset meanwhile, the socket found might be a later one's.
  return is_connected && socket_end(connection, getpeername).has_value();
}

bool is_own_user_listening(int port) {
  SocketEnd loopback{.family = AF_INET, .port = htons(static_cast<in_port_t>(port))};
  const in_addr_t address = htonl(INADDR_LOOPBACK);
  std::memcpy(&loopback.address, &address, sizeof address);
  const auto found = find_socket(loopback, {.family = AF_INET});
  return found && found->idiag_state == TCP_LISTEN && found->idiag_uid == geteuid();
}

}  // namespace spar
