// What an oversized request, with no token, can make a coordinator hold.
#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include <grpcpp/create_channel.h>

#include "spar/v1/coordinator.grpc.pb.h"
#include "tests/support/arena.h"
#include "tests/support/catch.h"
#include "worker/client/endpoint.h"

namespace spar {
namespace {

struct Flooded : Arena {
  // Sends `head`, and then `piece` so many times or until it is hung up on. Returns the answer.
  [[nodiscard]] std::string send_http(const std::string& head, const std::string& piece = "",
                                      int times = 0) const {
    const int port = std::stoi(server.await_log("the dashboard is at http://127.0.0.1:"));
    const sockaddr_in to{.sin_family = AF_INET,
                         .sin_port = htons(static_cast<in_port_t>(port)),
                         .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int line = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    // NOLINTNEXTLINE(*-reinterpret-cast)
    REQUIRE(connect(line, reinterpret_cast<const sockaddr*>(&to), sizeof to) == 0);
    const auto put = [&](const std::string& bytes) {
      return send(line, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
    };
    for (bool is_open = put(head); is_open && times > 0; --times) is_open = put(piece);
    std::string answer;
    std::array<char, 4096> buffer{};
    for (ssize_t got = 0; (got = recv(line, buffer.data(), buffer.size(), 0)) > 0;)
      answer.append(buffer.data(), got);
    close(line);
    return answer;
  }

  // A report whose worker has a name of that size.
  [[nodiscard]] grpc::Status send_grpc(std::size_t bytes,
                                       grpc_compression_algorithm compression) const {
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    const auto channel =
        grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
    grpc::ClientContext context;
    context.set_compression_algorithm(compression);
    v1::ReportRequest request;
    request.mutable_worker()->mutable_name()->assign(bytes, 'x');
    v1::ReportResponse response;
    return v1::Coordinator::NewStub(channel)->Report(&context, request, &response);
  }

  static std::string chunk_of(const std::string& bytes) {
    return fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes);
  }

  // Megabytes. It must still answer.
  [[nodiscard]] int growth() const {
    CHECK(
        Process(*this, words("status --connect " + address), {"SPAR_TOKEN=sesame"}).wait().status ==
        0);
    return server.peak_megabytes() - at_start;
  }

  Process server{
      *this, words("serve --listen 127.0.0.1:0 --web 127.0.0.1:0"), {"SPAR_TOKEN=sesame"}};
  std::string address = server.address();
  int at_start = server.peak_megabytes();
};

TEST_CASE_METHOD(Flooded, "No part of an HTTP request is held beyond its limit") {
  const std::string filler(1 << 16, 'x');
  const std::string chunked = " HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";
  std::string headers;
  while (headers.size() < filler.size()) headers += "Filler: " + filler.substr(0, 1000) + "\r\n";
  const std::vector<std::pair<std::string, std::string>> requests = {
      {"POST /api/play" + chunked, chunk_of(filler)}, {"POST /nowhere" + chunked, chunk_of(filler)},
      {"PUT /api/play" + chunked, chunk_of(filler)},  {"POST /api/play" + chunked, filler},
      {"POST /nowhere HTTP/1.1\r\n\r\n", filler},     {"GET /", filler},
      {"GET / HTTP/1.1\r\nFiller: ", filler},         {"GET / HTTP/1.1\r\n", headers}};
  const auto& [head, piece] = requests.at(GENERATE(range(0, 8)));
  CAPTURE(head);
  CHECK_THAT(send_http(head, piece, 1024), !says("200 OK"));
  CHECK(growth() < 32);
}

TEST_CASE_METHOD(Flooded, "A compressed HTTP body is never inflated") {
  const std::string body = gzipped(std::string(60 << 20, ' '));
  for (const auto& [start, status] :
       {std::pair("POST /api/play", "415"), {"POST /nowhere", "404"}, {"PATCH /", "404"}}) {
    CHECK_THAT(
        send_http(fmt::format(
            "{} HTTP/1.1\r\nAuthorization: Bearer sesame\r\nContent-Type: application/json\r\n"
            "Content-Encoding: gzip\r\nContent-Length: {}\r\n\r\n{}",
            start, body.size(), body)),
        StartsWith(std::string("HTTP/1.1 ") + status));
  }
  CHECK(growth() < 32);
}

TEST_CASE_METHOD(Flooded, "A chunked body may have 64 KiB, and its sender is told of more") {
  const auto play = [&](std::size_t size) {
    std::string body = R"({"game": "loa"})";
    body.resize(size, ' ');
    return send_http(
        "POST /api/play HTTP/1.1\r\nAuthorization: Bearer sesame\r\nContent-Type: "
        "application/json\r\n"
        "Transfer-Encoding: chunked\r\n\r\n" +
        chunk_of(body) + chunk_of(""));
  };
  CHECK_THAT(play(65'536), StartsWith("HTTP/1.1 200"));
  CHECK_THAT(play(65'537), StartsWith("HTTP/1.1 413"));
  CHECK_THAT(play(1 << 20), StartsWith("HTTP/1.1 413"));
}

TEST_CASE_METHOD(Flooded, "A request for ranges gets the answer once") {
  CHECK_THAT(send_http("GET /healthz HTTP/1.1\r\nRange: bytes=0-,0-,0-\r\n\r\n"),
             StartsWith("HTTP/1.1 200") && EndsWith("\r\n\r\nok\n"));
}

TEST_CASE_METHOD(Flooded,
                 "A gRPC message is neither inflated nor held whole before it is refused") {
  CHECK(send_grpc(1000, GRPC_COMPRESS_NONE).error_code() == grpc::StatusCode::UNAUTHENTICATED);
  CHECK(send_grpc(64 << 20, GRPC_COMPRESS_GZIP).error_code() == grpc::StatusCode::UNIMPLEMENTED);
  CHECK(growth() < 32);
  // A worker makes a call again that was dropped for want of room, but not one that is too large.
  CHECK(is_overload(send_grpc(256 << 20, GRPC_COMPRESS_NONE)));
  CHECK_FALSE(is_overload(send_grpc(5 << 20, GRPC_COMPRESS_NONE)));
#ifndef __SANITIZE_ADDRESS__  // It keeps what is freed.
  CHECK(growth() < 160);
#endif
}

}  // namespace
}  // namespace spar
