#include "cli/runs/runs_client.h"

#include <fmt/core.h>
#include <grpcpp/channel.h>

#include "coordinator/runs/summary_json.h"
#include "coordinator/views/json_fields.h"
#include "spar/v1/runs.grpc.pb.h"

namespace spar {
namespace {

using Stub = v1::Runs::Stub;

// The wire takes only UTF-8, as does a run's name.
std::string wire_name(const std::string& run) { return printable(run); }

bool send_files(const Submission& submission, grpc::ClientWriter<v1::SubmitRequest>& writer) {
  constexpr std::size_t kPart = 1 << 20;
  for (const auto& [path, bytes] : submission.files) {
    for (std::size_t start = 0; start == 0 || start < bytes->size(); start += kPart) {
      v1::SubmitRequest part;
      v1::SubmitRequest::File& file = *part.add_files();
      file.set_path(path);
      file.set_data(bytes->substr(start, kPart));
      if (!writer.Write(part)) return false;
    }
  }
  return true;
}

}  // namespace

template <class Call>
void RunsClient::call(const Call& perform) {
  if (!channel_) {
    address_ = endpoint_.current_address();
    if (address_.empty())
      throw Unreachable(fmt::format("{} names no coordinator", endpoint_.address_file.string()));
    channel_ = endpoint_.open(address_);
  }
  grpc::ClientContext context;
  endpoint_.sign(context);
  const grpc::Status status = perform(*v1::Runs::NewStub(channel_), context);
  switch (is_overload(status) ? grpc::StatusCode::UNAVAILABLE : status.error_code()) {
    case grpc::StatusCode::OK:
      return;
    case grpc::StatusCode::INVALID_ARGUMENT:
      throw InputError(status.error_message());
    case grpc::StatusCode::UNAUTHENTICATED:
    case grpc::StatusCode::PERMISSION_DENIED:
      throw InputError(
          fmt::format("the coordinator at {} refused: {}", address_, status.error_message()));
    case grpc::StatusCode::UNAVAILABLE:
    case grpc::StatusCode::CANCELLED:
    case grpc::StatusCode::DEADLINE_EXCEEDED:
      channel_.reset();
      endpoint_.check_tls(address_, status.error_message());
      throw Unreachable(fmt::format("no coordinator answers at {} ({})", address_,
                                    printable(status.error_message())));
    default:
      throw std::runtime_error(
          fmt::format("the coordinator at {} failed: {}", address_, status.error_message()));
  }
}

Submitted RunsClient::submit(const Submission& submission, bool fresh) {
  v1::SubmitResponse response;
  call([&](Stub& stub, grpc::ClientContext& context) {
    const auto writer = stub.Submit(&context, &response);
    // The config is named last, so that no part of a submission can pass for the whole.
    v1::SubmitRequest last;
    last.set_config_path(submission.config);
    last.mutable_overrides()->Assign(submission.overrides.begin(), submission.overrides.end());
    last.set_fresh(fresh);
    if (send_files(submission, *writer) && writer->Write(last)) writer->WritesDone();
    return writer->Finish();
  });
  return {.run = response.run(),
          .is_new = response.is_new(),
          .difference = response.difference(),
          .resumed_games = response.resumed_games(),
          .cores = response.cores()};
}

template <class Answer, class Request, class Method>
Answer RunsClient::ask(Method method, const Request& request) {
  v1::StatusResponse response;
  call([&](Stub& stub, grpc::ClientContext& context) {
    context.set_deadline(std::chrono::system_clock::now() + std::chrono::minutes(1));
    return (stub.*method)(&context, request, &response);
  });
  return read_json<Answer>(Json::parse(response.json()));
}

StoreStatus RunsClient::status() { return ask<StoreStatus>(&Stub::Status, v1::StatusRequest()); }

RunStatus RunsClient::status(const std::string& run) {
  v1::StatusRequest request;
  request.set_run(wire_name(run));
  return ask<RunStatus>(&Stub::Status, request);
}

RunList RunsClient::list(const RunQuery& query) {
  v1::ListRequest request;
  request.set_search(wire_name(query.search));
  request.set_only_open(query.state == "open");
  request.set_most(query.most);
  return ask<RunList>(&Stub::List, request);
}

FleetStatus RunsClient::fleet() { return ask<FleetStatus>(&Stub::Workers, v1::WorkersRequest()); }

RunStatus RunsClient::act(Action action, const std::string& run) {
  constexpr std::array kMethods = {&Stub::Pause, &Stub::Resume, &Stub::Stop, &Stub::Delete};
  v1::RunRequest request;
  request.set_run(wire_name(run));
  v1::StatusResponse response;
  call([&](Stub& stub, grpc::ClientContext& context) {
    return (stub.*kMethods.at(static_cast<std::size_t>(action)))(&context, request, &response);
  });
  return read_json<RunStatus>(Json::parse(response.json()));
}

std::string RunsClient::export_run(const std::string& run, const ExportOptions& options,
                                   const Write& write) {
  v1::ExportRequest request;
  request.set_run(wire_name(run));
  request.set_format(options.format);
  request.set_margin(options.margin);
  if (options.scores) {
    request.mutable_scores()->set_low(options.scores->low);
    request.mutable_scores()->set_high(options.scores->high);
  }
  request.set_all(options.keeps_noise);
  std::string note;
  call([&](Stub& stub, grpc::ClientContext& context) {
    const auto reader = stub.Export(&context, request);
    for (v1::ExportResponse piece; reader->Read(&piece);) {
      write(piece.text());
      note += piece.note();
    }
    return reader->Finish();
  });
  return printable(note);
}

void RunsClient::backup(const std::function<void(std::string_view)>& write) {
  call([&](Stub& stub, grpc::ClientContext& context) {
    const auto reader = stub.Backup(&context, {});
    for (v1::BackupResponse piece; reader->Read(&piece);) write(piece.data());
    return reader->Finish();
  });
}

}  // namespace spar
