#include "coordinator/runs/base/opening_source.h"

#include <numeric>

#include "engine/records/book.h"

namespace spar {

OpeningSource::OpeningSource(const Config& config)
    : start_(config.start_from),
      game_(make_game(*config.game, config.rules)),
      seed_(derive(config.seed, config.kind)),
      order_(start_.book ? start_.book->size() : start_.starts) {
  // std::shuffle differs between standard libraries.
  std::iota(order_.begin(), order_.end(), 0);
  Random random(derive(config.seed, "book"));
  for (int left = static_cast<int>(order_.size()); left > 1; --left) {
    std::swap(order_[left - 1], order_[random.below(left)]);
  }
}

Opening OpeningSource::at(std::int64_t index) const {
  const std::uint32_t line = order_[index % std::ssize(order_)];
  Opening opening = start_.book ? start_.book->at(line)
                                : Opening{.position = start_.position, .moves = start_.moves};
  if (start_.starts > 1) opening.position = game_->numbered_start(static_cast<int>(line));
  opening.random_plies = start_.random_plies;
  opening.seed = derive(seed_, index);
  return opening;
}

OpeningSource OpeningSource::set_aside(std::int64_t openings) {
  OpeningSource aside = *this;
  const std::int64_t lines = lines_to_set_aside(openings, std::ssize(order_));
  if (lines == 0 || start_.random_plies > 0) return aside;
  aside.order_.assign(order_.end() - lines, order_.end());
  order_.resize(order_.size() - lines);
  return aside;
}

}  // namespace spar
