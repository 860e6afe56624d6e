#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "coordinator/config/read_config.h"
#include "coordinator/exports/exports.h"
#include "coordinator/service/dispatcher.h"
#include "coordinator/service/services.h"
#include "coordinator/service/steering.h"
#include "coordinator/store/start_run.h"
#include "coordinator/store/status.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/web/report.h"
#include "spar/v1/runs.grpc.pb.h"

namespace spar {
namespace {

Queue& lasting_queue(Dispatcher& dispatcher) {
  if (dispatcher.queue().is_lasting()) return dispatcher.queue();
  throw InputError("this coordinator plays a single run; `spar serve` keeps a queue of them");
}

Submission read_submission(grpc::ServerReader<v1::SubmitRequest>& reader, bool& fresh) {
  Submission submission;
  std::map<std::string, std::string> files;
  std::size_t bytes = 0;
  for (v1::SubmitRequest part; reader.Read(&part);) {
    bytes += part.ByteSizeLong();
    if (!part.config_path().empty()) submission.config = part.config_path();
    fresh = fresh || part.fresh();
    submission.overrides.insert(submission.overrides.end(), part.overrides().begin(),
                                part.overrides().end());
    for (const v1::SubmitRequest::File& file : part.files()) files[file.path()] += file.data();
    if (bytes > Submission::kMostBytes + (1 << 20) || files.size() > Submission::kMostFiles ||
        submission.overrides.size() > Submission::kMostFiles) {
      throw InputError(fmt::format("a run carries at most {} files, of {} MiB in all",
                                   Submission::kMostFiles, Submission::kMostBytes >> 20));
    }
  }
  for (auto& [path, contents] : files)
    submission.files.emplace(path, std::make_shared<std::string>(std::move(contents)));
  return submission;
}

v1::SubmitResponse queue_up(Queue& queue, const Submission& submission, const Config& config,
                            bool fresh) {
  const StartedRun started = start_run(queue.store(), config, fresh, &submission);
  v1::SubmitResponse response;
  response.set_run(started.row.id);
  response.set_is_new(started.is_new);
  response.set_difference(started.difference);
  response.set_resumed_games(queue.add(started.row, config).games());
  spdlog::info("run {} is submitted{}", started.row.id, started.is_new ? "" : " again");
  return response;
}

class RunsService final : public v1::Runs::Service {
 public:
  RunsService(Inbox& inbox, const ServerOptions& options) : inbox_(&inbox), options_(&options) {}

 private:
  using Context = grpc::ServerContext;

  grpc::Status Submit(Context* context, grpc::ServerReader<v1::SubmitRequest>* reader,
                      v1::SubmitResponse* response) override {
    return for_owner(*context, [&] {
      bool fresh = false;
      const Submission submission = read_submission(*reader, fresh);
      // A stream that broke off ends like a whole one, and half a book is a book too.
      if (context->IsCancelled()) throw InputError("the submission was cut short");
      const Config config = unpack_config(submission, options_->listed);
      *response = inbox_->ask([&](Dispatcher& dispatcher) {
        v1::SubmitResponse queued = queue_up(lasting_queue(dispatcher), submission, config, fresh);
        queued.set_cores(dispatcher.roster().cores());
        return queued;
      });
    });
  }

  grpc::Status Status(Context* context, const v1::StatusRequest* request,
                      v1::StatusResponse* response) override {
    return for_owner(*context, [&] {
      await_store(*inbox_);
      const Store store(options_->store_path, Store::Access::kRead);
      if (!request->run().empty()) {
        response->set_json(run_status(store, find_run(store, request->run()), true).dump());
        return;
      }
      Json status = store_status(store, true);
      status["workers"] = list_workers(*inbox_);
      response->set_json(status.dump());
    });
  }

  grpc::Status Pause(Context* context, const v1::RunRequest* request,
                     v1::StatusResponse* response) override {
    return change(*context, *request, *response, &Queue::pause);
  }

  grpc::Status Resume(Context* context, const v1::RunRequest* request,
                      v1::StatusResponse* response) override {
    return change(*context, *request, *response, &Queue::resume);
  }

  grpc::Status Stop(Context* context, const v1::RunRequest* request,
                    v1::StatusResponse* response) override {
    return change(*context, *request, *response, &Queue::stop);
  }

  grpc::Status Delete(Context* context, const v1::RunRequest* request,
                      v1::StatusResponse* response) override {
    return for_owner(*context, [&] {
      response->set_json(inbox_->ask([&](Dispatcher& dispatcher) {
        Queue& queue = lasting_queue(dispatcher);
        const RunRow row = find_only_run(queue.store(), request->run());
        const Json status = run_status(queue.store(), row, true);
        queue.remove(row);
        return status.dump();
      }));
    });
  }

  grpc::Status Export(Context* context, const v1::ExportRequest* request,
                      grpc::ServerWriter<v1::ExportResponse>* writer) override {
    constexpr std::size_t kPiece = 1 << 16;
    return for_owner(*context, [&] {
      await_store(*inbox_);
      const Store store(options_->store_path, Store::Access::kRead);
      v1::ExportResponse piece;
      const auto send = [&] {
        if (!writer->Write(piece))
          throw Refusal(grpc::StatusCode::CANCELLED, "the caller has gone");
        piece.clear_text();
      };
      const Write write = [&](std::string_view text) {
        for (std::size_t i = 0; i < text.size(); i += kPiece) {
          if (piece.mutable_text()->append(text.substr(i, kPiece)).size() >= kPiece) send();
        }
      };
      const RunRow row = find_run(store, request->run());
      if (request->format() == "report") {
        write(report_html(store, row, true));
      } else {
        export_run(StoredRun(store, row), request->format(),
                   request->has_margin() ? request->margin() : kUsualBookMargin, write);
      }
      send();
    });
  }

  grpc::Status change(Context& context, const v1::RunRequest& request, v1::StatusResponse& response,
                      Steering steering) {
    return for_owner(
        context, [&] { response.set_json(steer_run(*inbox_, request.run(), steering).dump()); });
  }

  template <class Work>
  [[nodiscard]] grpc::Status for_owner(const Context& context, const Work& work) const {
    const Role role = role_of(context, options_->guard.tokens);
    if (role == Role::kStranger)
      return {grpc::StatusCode::UNAUTHENTICATED,
              "the token is wrong or missing; set SPAR_TOKEN or --token-file"};
    if (role == Role::kWorker)
      return {grpc::StatusCode::PERMISSION_DENIED, "a workers' token can only play games"};
    try {
      work();
      return grpc::Status::OK;
    } catch (const Refusal& refusal) {
      return refusal.status();
    } catch (const InputError& error) {
      return {grpc::StatusCode::INVALID_ARGUMENT, error.what()};
    } catch (const std::exception& error) {
      return {grpc::StatusCode::INTERNAL, error.what()};
    }
  }

  Inbox* inbox_;
  const ServerOptions* options_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_runs_service(Inbox& inbox, const ServerOptions& options) {
  return std::make_unique<RunsService>(inbox, options);
}

}  // namespace spar
