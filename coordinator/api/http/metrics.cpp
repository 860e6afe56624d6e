#include "coordinator/api/http/metrics.h"

#include <cstdint>

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include "coordinator/coordinator.h"

namespace spar {
namespace {

using prometheus::MetricFamily;
using prometheus::MetricType;

prometheus::ClientMetric sample(std::int64_t value) {
  prometheus::ClientMetric metric;
  metric.counter.value = metric.gauge.value = static_cast<double>(value);
  return metric;
}

MetricFamily single(const std::string& name, const char* help, std::int64_t value) {
  return {.name = name,
          .help = help,
          .type = name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge,
          .metric = {sample(value)}};
}

MetricFamily for_each_run(const char* name, const char* help, const Queue& queue,
                          std::int64_t (Scheduler::*read)() const) {
  MetricFamily family{.name = name, .help = help, .type = MetricType::Gauge};
  for (const auto& [id, scheduler] : queue.schedulers()) {
    const RunRow& row = scheduler->row();
    family.metric.push_back(sample(((*scheduler).*read)()));
    family.metric.back().label = {{.name = "run", .value = std::to_string(row.id)},
                                  {.name = "name", .value = row.name},
                                  {.name = "kind", .value = row.kind}};
  }
  return family;
}

}  // namespace

std::string metrics_text(Coordinator& coordinator) {
  const Queue& queue = coordinator.queue();
  const Queue::Totals& totals = queue.totals();
  return prometheus::TextSerializer().Serialize({
      single("spar_workers", "Workers heard from in the last ten seconds.",
             std::ssize(coordinator.workers().members())),
      single("spar_cores", "Their cores.", coordinator.workers().cores()),
      single("spar_runs", "Runs that are running, or were paused since the start.",
             std::ssize(queue.schedulers())),
      single("spar_games_total", "Games stored.", totals.games),
      single("spar_reports_total", "Reports received.", totals.reports),
      single("spar_commits_total", "Transactions that stored them.", totals.commits),
      single("spar_barred_workers_total", "Workers barred.", totals.bans),
      single("spar_rollbacks_total", "Runs rolled back.", totals.rollbacks),
      for_each_run("spar_run_games", "Games that count so far.", queue, &Scheduler::games),
      for_each_run("spar_run_cores", "Cores that hold its leases.", queue, &Scheduler::busy_cores),
  });
}

}  // namespace spar
