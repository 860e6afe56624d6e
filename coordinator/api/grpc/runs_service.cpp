#include <fmt/core.h>

#include "coordinator/api/grpc/services.h"
#include "coordinator/api/http/backend.h"
#include "coordinator/api/http/report.h"
#include "coordinator/exports/exports.h"
#include "coordinator/runs/summary_json.h"
#include "coordinator/store/backup.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/views/json_fields.h"
#include "spar/v1/runs.grpc.pb.h"

namespace spar {
namespace {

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

template <class Piece>
void send_piece(grpc::ServerWriter<Piece>& writer, const Piece& piece) {
  if (!writer.Write(piece)) throw RpcError(grpc::StatusCode::CANCELLED, "the caller has gone");
}

class RunsService final : public v1::Runs::Service {
 public:
  RunsService(Coordinator& coordinator, Callers callers)
      : coordinator_(&coordinator),
        backend_{.store_path = coordinator.options().store_path, .coordinator = &coordinator},
        callers_(callers) {}

 private:
  using Context = grpc::ServerContext;

  grpc::Status Submit(Context* context, grpc::ServerReader<v1::SubmitRequest>* reader,
                      v1::SubmitResponse* response) override {
    return for_owner(*context, [&] {
      bool fresh = false;
      const Submission submission = read_submission(*reader, fresh);
      // A stream that broke off ends like a whole one, and half a book is a book too.
      if (context->IsCancelled()) throw InputError("the submission was cut short");
      const Submitted submitted = coordinator_->submit(
          submission, {.fresh = fresh, .owner = callers_.identify(*context).name});
      response->set_run(submitted.run);
      response->set_is_new(submitted.is_new);
      response->set_difference(submitted.difference);
      response->set_resumed_games(submitted.resumed_games);
      response->set_cores(submitted.cores);
    });
  }

  grpc::Status Status(Context* context, const v1::StatusRequest* request,
                      v1::StatusResponse* response) override {
    return for_owner(*context, [&] {
      if (!request->run().empty()) {
        response->set_json(json_of(coordinator_->status(request->run())).dump());
        return;
      }
      StatusText text(backend_);
      for (std::string piece; !(piece = text.next()).empty();)
        response->mutable_json()->append(piece);
    });
  }

  grpc::Status List(Context* context, const v1::ListRequest* request,
                    v1::StatusResponse* response) override {
    return for_owner(*context, [&] {
      const RunQuery query{.search = request->search(),
                           .state = request->only_open() ? "open" : "",
                           .most = request->most() > 0 ? request->most() : RunQuery::kAll};
      response->set_json(json_text(json_of(backend_.list(query))));
    });
  }

  grpc::Status Workers(Context* context, const v1::WorkersRequest* /*request*/,
                       v1::StatusResponse* response) override {
    return for_owner(*context, [&] { response->set_json(json_text(json_of(backend_.fleet()))); });
  }

  grpc::Status Pause(Context* context, const v1::RunRequest* request,
                     v1::StatusResponse* response) override {
    return change(*context, *request, *response, Steering::kPause);
  }

  grpc::Status Resume(Context* context, const v1::RunRequest* request,
                      v1::StatusResponse* response) override {
    return change(*context, *request, *response, Steering::kResume);
  }

  grpc::Status Stop(Context* context, const v1::RunRequest* request,
                    v1::StatusResponse* response) override {
    return change(*context, *request, *response, Steering::kStop);
  }

  grpc::Status Delete(Context* context, const v1::RunRequest* request,
                      v1::StatusResponse* response) override {
    return for_owner(*context, [&] {
      response->set_json(json_of(coordinator_->remove(request->run())).dump());
    });
  }

  grpc::Status Export(Context* context, const v1::ExportRequest* request,
                      grpc::ServerWriter<v1::ExportResponse>* writer) override {
    constexpr std::size_t kPiece = 1 << 16;
    return for_owner(*context, [&] {
      const Store store(coordinator_->options().store_path, Store::Access::kRead);
      v1::ExportResponse piece;
      const auto send = [&] {
        send_piece(*writer, piece);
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
        ExportOptions options{
            .format = request->format(),
            .margin = request->has_margin() ? request->margin() : kUsualBookMargin,
            .keeps_noise = request->all()};
        if (request->has_scores())
          options.scores = {.low = request->scores().low(), .high = request->scores().high()};
        piece.set_note(export_run(StoredRun(store, row), options, write));
      }
      send();
    });
  }

  grpc::Status Backup(Context* context, const v1::BackupRequest* /*request*/,
                      grpc::ServerWriter<v1::BackupResponse>* writer) override {
    return for_owner(*context, [&] {
      stream_backup(coordinator_->options().store_path, [&](std::string_view data) {
        v1::BackupResponse piece;
        piece.set_data(std::string(data));
        send_piece(*writer, piece);
      });
    });
  }

  grpc::Status change(Context& context, const v1::RunRequest& request, v1::StatusResponse& response,
                      Steering steering) {
    return for_owner(context, [&] {
      response.set_json(json_of(coordinator_->steer(request.run(), steering)).dump());
    });
  }

  template <class Work>
  [[nodiscard]] grpc::Status for_owner(const Context& context, const Work& work) const {
    const Role role = callers_.identify(context).role;
    if (role == Role::kStranger) return callers_.refusal_of_stranger().status();
    if (role == Role::kWorker)
      return {grpc::StatusCode::PERMISSION_DENIED, "a workers' token can only play games"};
    try {
      work();
      return grpc::Status::OK;
    } catch (const RpcError& refusal) {
      return refusal.status();
    } catch (const Stopping& error) {
      return {grpc::StatusCode::UNAVAILABLE, error.what()};
    } catch (const InputError& error) {
      return {grpc::StatusCode::INVALID_ARGUMENT, error.what()};
    } catch (const std::exception& error) {
      return {grpc::StatusCode::INTERNAL, error.what()};
    }
  }

  Coordinator* coordinator_;
  Backend backend_;
  Callers callers_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_runs_service(Coordinator& coordinator, Callers callers) {
  return std::make_unique<RunsService>(coordinator, callers);
}

}  // namespace spar
