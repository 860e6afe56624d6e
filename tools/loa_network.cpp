// Trains the network of loa on games of self-play, and prints engine/games/loa/network.inc.
// Usage: loa_network < GAMES.jsonl; docs/games.md has the whole recipe.
#include <algorithm>
#include <cmath>
#include <exception>
#include <iostream>
#include <numeric>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <Eigen/Dense>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "coordinator/optimizers/regression/targets.h"
#include "engine/base/random.h"
#include "engine/games/loa/evaluator.h"
#include "engine/games/loa/rules.h"
#include "engine/games/registry.h"

namespace spar::loa {
namespace {

using Eigen::ArrayXf;
using Eigen::MatrixXf;

constexpr int kEpochs = 24;
constexpr int kBatch = 1024;
constexpr float kRate = 0.008F;
constexpr float kCeiling = float{Network::kMostActive} / Network::kActivationScale;
constexpr float kLargestWeight = 127.0F / Network::kActivationScale;

struct Sample {
  Inputs inputs;
  float logit;   // By the tuned terms alone.
  float target;  // The mover's winning chance.
};

// The quiet positions of a game, with the usual targets of regression.
void append_samples(const nlohmann::json& game, const Rules& rules, Evaluator& terms_alone,
                    std::vector<Sample>& samples) {
  const std::vector<int> scores = game.at("scores");
  std::vector<std::pair<State, Move>> turns;
  State state = rules.start();
  for (const std::string text : game.at("moves")) {
    Moves legal;
    Rules::legal_moves(state, 0, legal);
    turns.emplace_back(state, Rules::parse_move(state, legal, text));
    state = state.after(turns.back().second);
  }
  // The last position does not show a draw by repetition, so the result is the record's.
  const Result result =
      parse_result(game.at("result").get<std::string>()).value_or(Result::kUnfinished);
  if (result == Result::kUnfinished || scores.empty() || scores.size() > turns.size())
    throw std::runtime_error("a game has no result, or its scores do not match its moves");
  const auto searched = std::span(turns).last(scores.size());
  const double share = half_points(result, searched[0].first.mover) / 2.0;
  const std::vector<double> targets = lambda_returns(scores, share, kScorePerLogit, kUsualLambda);
  for (std::size_t turn = 0; turn < searched.size(); ++turn) {
    const auto& [before, move] = searched[turn];
    const Evaluation evaluation = terms_alone.evaluate(before);
    Moves forcing;
    evaluation.forcing_moves(forcing);
    if (std::ranges::find(forcing, move) != forcing.end()) continue;
    samples.push_back({.inputs = Census(before).inputs(),
                       .logit = static_cast<float>(evaluation.score()) / kScorePerLogit,
                       .target = static_cast<float>(targets[turn])});
  }
}

std::vector<Sample> read_samples(std::istream& games) {
  const GameInfo& info = find_game("loa");
  const Rules rules(info.usual_rules());
  Weights weights = info.tuned_engine().weights;
  weights[kNetworkWeight] = 0;
  Evaluator terms_alone(weights);
  std::vector<Sample> samples;
  for (std::string line; std::getline(games, line);)
    append_samples(nlohmann::json::parse(line), rules, terms_alone, samples);
  if (samples.size() < std::size_t{100} * kBatch) throw std::runtime_error("too few games");
  return samples;
}

// A matrix that Adam fits.
struct Parameters {
  MatrixXf values;
  MatrixXf mean = MatrixXf::Zero(values.rows(), values.cols());
  MatrixXf square = mean;

  void step(const MatrixXf& gradient, float rate) {
    mean += 0.1F * (gradient - mean);
    square += 0.01F * (gradient.cwiseAbs2() - square);
    values.array() -= rate * mean.array() / (square.array().sqrt() + 1e-6F);
  }
};

// The network in floating point, on standardised inputs. The last input is 1, for the biases.
class Model {
 public:
  Model(std::span<const Sample> samples, Random& random)
      : hidden_{MatrixXf::NullaryExpr(
            Network::kUnits, kInputs + 1,
            [&] { return static_cast<float>(0.15 * (random.fraction() - 0.5)); })},
        output_{MatrixXf::NullaryExpr(
            1, Network::kUnits, [](Eigen::Index unit) { return unit % 2 == 0 ? 0.1F : -0.1F; })} {
    hidden_.values.col(kInputs).setConstant(0.4F);
    const auto size = static_cast<double>(samples.size());
    Eigen::ArrayXd mean = Eigen::ArrayXd::Zero(kInputs);
    Eigen::ArrayXd square = mean;
    for (const Sample& sample : samples) {
      mean += raw(sample).cast<double>() / size;
      square += raw(sample).cast<double>().square() / size;
    }
    mean_ = mean.cast<float>();
    scale_ = (square - mean.square()).max(0.1).rsqrt().cast<float>();
  }

  // Takes a step down the cross-entropy.
  void learn(std::span<const Sample> batch, float rate) {
    const auto size = std::ssize(batch);
    MatrixXf inputs = MatrixXf::Ones(kInputs + 1, size);
    for (int i = 0; i < size; ++i) inputs.col(i).head(kInputs) = (raw(batch[i]) - mean_) * scale_;
    const MatrixXf active = (hidden_.values * inputs).cwiseMax(0).cwiseMin(kCeiling);
    MatrixXf errors = output_.values * active;
    for (int i = 0; i < size; ++i)
      errors(i) = (1 / (1 + std::exp(-batch[i].logit - errors(i)))) - batch[i].target;
    const MatrixXf blame = (active.array() > 0 && active.array() < kCeiling)
                               .select(output_.values.transpose() * errors, 0);
    hidden_.step(blame * inputs.transpose(), rate);
    const MatrixXf limits = (kLargestWeight / scale_).transpose().replicate(Network::kUnits, 1);
    auto weights = hidden_.values.leftCols(kInputs);
    weights = weights.cwiseMin(limits).cwiseMax(-limits);
    output_.step(errors * active.transpose(), rate);
  }

  [[nodiscard]] Network quantised() const {
    const auto whole = [](float value) { return static_cast<std::int16_t>(std::lround(value)); };
    Network network{};
    for (int unit = 0; unit < Network::kUnits; ++unit) {
      float bias = hidden_.values(unit, kInputs) * Network::kActivationScale;
      for (int input = 0; input < kInputs; ++input) {
        const std::int16_t weight =
            whole(hidden_.values(unit, input) * scale_[input] * Network::kActivationScale);
        network.weights[input / 2][(2 * unit) + (input % 2)] = static_cast<std::int8_t>(weight);
        bias -= static_cast<float>(weight) * mean_[input];
      }
      network.biases[unit] = whole(bias);
      network.outputs[unit] = whole(output_.values(unit) * kScorePerLogit * Network::kOutputScale);
    }
    return network;
  }

 private:
  using Column = Eigen::Array<std::uint8_t, kInputs, 1>;

  static Eigen::Array<float, kInputs, 1> raw(const Sample& sample) {
    return Column::Map(sample.inputs.data()).cast<float>();
  }

  Parameters hidden_;
  Parameters output_;
  ArrayXf mean_;
  ArrayXf scale_;
};

// The mean Kullback-Leibler divergence from the targets.
double divergence(std::span<const Sample> samples, const Network& network) {
  double sum = 0;
  for (const Sample& sample : samples) {
    const double chance = winning_chance((double{sample.logit} * kScorePerLogit) +
                                         Network::portable(network, sample.inputs));
    const double target = std::clamp<double>(sample.target, 1e-6, 1 - 1e-6);
    sum += (target * std::log(target / chance)) +
           ((1 - target) * std::log((1 - target) / (1 - chance)));
  }
  return sum / static_cast<double>(samples.size());
}

Network train(std::span<Sample> samples) {
  Random random(1);
  Model model(samples, random);
  const std::size_t batches = samples.size() / kBatch;
  const auto steps = static_cast<float>(kEpochs * batches);
  float step = 0;
  for (int epoch = 0; epoch < kEpochs; ++epoch) {
    for (int size = static_cast<int>(samples.size()); size > 1; --size)
      std::swap(samples[size - 1], samples[random.below(size)]);
    for (std::size_t batch = 0; batch < batches; ++batch) {
      ++step;
      const float rate = kRate * std::min(step / 300, 1 - (step / steps));
      model.learn(samples.subspan(batch * kBatch, kBatch), rate);
    }
  }
  return model.quantised();
}

void run() {
  std::vector<Sample> samples = read_samples(std::cin);
  const std::size_t learnt = samples.size() - (samples.size() / 20);
  const Network network = train(std::span(samples).first(learnt));
  const auto held_out = std::span(samples).subspan(learnt);
  fmt::print(stderr,
             "Divergence on the last games: {:.5f} without a network, {:.5f} with the built-in "
             "one, {:.5f} with this\n",
             divergence(held_out, {}), divergence(held_out, kNetwork),
             divergence(held_out, network));

  fmt::print("// Written by tools/loa_network.cpp, from {} positions.\n{{{{\n", learnt);
  for (const auto& row : network.weights) fmt::print("{{{}}},\n", fmt::join(row, ","));
  fmt::print("}}}},\n{{{}}},\n{{{}}},\n", fmt::join(network.biases, ","),
             fmt::join(network.outputs, ","));
}

}  // namespace
}  // namespace spar::loa

int main() {
  try {
    spar::loa::run();
  } catch (const std::exception& error) {
    std::cerr << "loa_network: " << error.what() << '\n';
    return 1;
  }
}
