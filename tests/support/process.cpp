#include "tests/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <stdexcept>
#include <thread>

#include <nlohmann/json.hpp>

#include "tests/support/paths.h"

namespace spar {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

Json Outcome::json() const {
  if (status != 0) throw std::runtime_error("status " + std::to_string(status) + ": " + err);
  return Json::parse(out);
}

Process::Process(const Scratch& folder, std::vector<std::string> arguments,
                 std::vector<std::string> environment, std::string program) {
  const char* other = std::getenv("SPAR_UNDER_TEST");  // NOLINT(concurrency-mt-unsafe)
  if (program.empty()) program = other != nullptr ? other : kSpar;
  arguments.insert(arguments.begin(), program);
  for (const std::string name : {"ASAN_OPTIONS", "LSAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"}) {
    const char* value = std::getenv(name.c_str());  // NOLINT(concurrency-mt-unsafe)
    if (value != nullptr) environment.push_back(name + "=" + value);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, logs_.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 2, logs_.write("err", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addchdir_np(&actions, folder.path().c_str());
  const int error = posix_spawn(&pid_, program.c_str(), &actions, nullptr,
                                pointers_to(arguments).data(), pointers_to(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot start " + program);
}

Process::~Process() {
  if (status_) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

std::string Process::await_log(const std::string& text) const {
  std::string rest;
  await("the log to say '" + text + "'", [&] {
    const std::string all = log();
    const std::size_t start = all.find(text);
    const std::size_t end = all.find('\n', start);
    if (end == std::string::npos) return false;
    rest = all.substr(start + text.size(), end - start - text.size());
    return true;
  });
  return rest;
}

int Process::peak_megabytes() const {
  std::ifstream status("/proc/" + std::to_string(pid_) + "/status");
  for (std::string word; status >> word;) {
    if (int kilobytes = 0; word == "VmHWM:" && status >> kilobytes) return kilobytes >> 10;
  }
  throw std::runtime_error("the process has ended: " + log());
}

void Process::signal(int number) const {
  if (!status_) kill(pid_, number);
}

Outcome Process::wait() {
  await("spar to exit", [&] {
    int raw = 0;
    if (!status_ && waitpid(pid_, &raw, WNOHANG) == pid_) {
      status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : -WTERMSIG(raw);
    }
    return status_.has_value();
  });
  return {.status = status_.value_or(0), .out = contents_of(logs_.path("out")), .err = log()};
}

void await(const std::string& what, const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(240);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("gave up waiting for " + what);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

}  // namespace spar
