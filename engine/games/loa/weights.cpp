#include "engine/games/loa/weights.h"

#include <array>

#include <fmt/core.h>

#include "engine/rules/weight_list.h"

namespace spar::loa {
namespace {

// A side's centre is its centre of mass, and its home the 3x3 squares there. Its strays are the
// pieces outside its largest group, the main one.
constexpr auto kTermInfo = std::to_array<WeightInfo>({
    {"pieces", "pieces"},
    {"losses", "the square of the pieces lost"},
    {"radius", "root mean square distance from the centre of mass, in 16ths of a square"},
    {"central", "pieces on the sixteen middle squares"},
    {"diagonal_links", "pairs of neighbours on a diagonal"},
    {"perimeter", "other squares next to the pieces"},
    {"groups", "groups"},
    {"unity", "48 / (1 + strays), which are the pieces outside the largest group"},
    {"mobility", "legal moves"},
    {"mobility_per_piece", "the same for each piece, times 8"},
    {"reach", "squares to move to, within two steps of the centre of mass"},
    {"captures_central", "enemies that can be taken on the sixteen middle squares"},
    {"captures_away", "the same within a step of their centre of mass"},
    {"captures_at_home", "the same within a step of one's own"},
    {"captures_undefended", "the same in their largest group, with no recapture"},
    {"intruders", "enemies within a step of the centre of mass"},
    {"intruder_on_centre", "1 if an enemy stands on it"},
    {"guards_per_stray", "8 times the enemies next to strays / (1 + strays)"},
    {"guards_far_out", "enemies next to pieces over two steps from the centre of mass"},
    {"wall_front", "enemies straight ahead of pieces on the edge"},
    {"wall_diagonal", "enemies on the inward diagonals of pieces on the edge"},
    {"nearness", "128 / (1 + moves to go): one for a stray that can join up, two for another"},
    {"bridge", "1 if a move can land between the largest group and a stray"},

    {"concentration", "king steps from the centre of mass, beyond the fewest possible", -40},
    {"centre_offset", "4 times the squared distance of the centre of mass from the middle"},
    {"outsiders", "pieces over a step from the centre of mass"},
    {"quads", "2x2 windows with three or four own pieces, near the centre of mass"},
    {"edge_strays", "strays on the edge"},
    {"square_a1", "pieces on a1 and its mirror images"},
    {"square_b1", "pieces on b1 and its mirror images"},
    {"square_b2", "pieces on b2 and its mirror images"},
    {"square_c1", "pieces on c1 and its mirror images"},
    {"square_c2", "pieces on c2 and its mirror images"},
    {"square_c3", "pieces on c3 and its mirror images"},
    {"square_d1", "pieces on d1 and its mirror images"},
    {"square_d2", "pieces on d2 and its mirror images"},
    {"square_d3", "pieces on d3 and its mirror images"},
    {"square_d4", "pieces on d4 and its mirror images"},
    {"reach_per_piece", "squares to move to for each piece, times 8"},
    {"bridges_held", "enemies between the largest group and a stray"},
    {"last_gaps", "squares to move to that touch every group"},
    {"captures_on_edge", "enemies that can be taken on the edge"},
    {"tempo", "1: having the move"},
    {"mover_nearness", "nearness, of the mover alone"},
    {"mover_losses", "losses, of the mover alone"},
    {"mover_reach", "reach, of the mover alone"},
    {"threat", "-1 if the opponent threatens to connect"},
});

static_assert(kTermInfo.size() == kTerms);

WeightList list_weights() {
  WeightList list;
  list.add(kTermInfo);
  for (const WeightInfo& term : std::span(kTermInfo).first(kPhasedTerms)) {
    list.add(fmt::format("{}_late", term.name),
             fmt::format("{} times the side's phase, which is 2.25 less its radius in squares",
                         term.name));
  }
  list.add("network", "a 64th of what a small neural network adds to the tuned terms");
  return list;
}

}  // namespace

std::span<const WeightInfo> weight_info() {
  static const WeightList kList = list_weights();
  return kList.all(kNetworkWeight + 1);
}

}  // namespace spar::loa
