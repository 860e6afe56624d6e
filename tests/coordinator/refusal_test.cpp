#include "coordinator/api/http/refusal.h"

#include "engine/base/words.h"
#include "engine/games/registry.h"
#include "engine/rules/turn.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

TEST_CASE("A refused move names the rule that forbids it") {
  struct Case {
    const char* game;
    const char* turns;
    const char* face;
    const char* squares;
    const char* reason;
  };
  for (const auto& [name, turns, face, squares, reason] : std::vector<Case>{
           {"bashni", "c3-d4 f6-e5", "", "a3 b4", "capture is compulsory"},
           {"bashni", "c3-d4 f6-e5", "", "a3", "capture is compulsory"},
           {"bashni", "", "", "c3 c4", "A man steps one square diagonally"},
           {"citadel", "", "L", "c3 d4",
            "die does not allow it: unless you capture, go towards column a"},
           {"pillar-dice", "", "P", "b1", "die does not allow it: only pawns move"},
           {"pillar-dice", "", "P", "b1 b3", "A knight leaps"},
           {"shatranj-dice", "", "N", "a2 a3", "die does not allow it: only knights move"},
           {"chess", "e4 f6 Qh5", "", "a7 a5", "Your king is in check"},
           {"chess", "e4 e5 Qh5", "", "f7 f6", "would put your king in check"},
           {"chess", "e4 e5 Qh5", "", "f7", "would put your king in check"},
           {"chess", "", "", "a1", "cannot move now. A rook slides"},
           {"chess", "", "", "e7", "That piece is Black's"},
           {"chess", "", "", "e4", "no piece"},
           {"chess", "", "", "e2 e4", "legal"},
           {"pillar", "e2-e4 f7-f6 d1-h5", "", "a7 a6", "Your king is in check"},
           {"pillar", "e2-e4 e7-e5 d1-h5", "", "f7 f6", "would put your king in check"},
           {"loa", "", "", "b1 b2", "exactly as many squares"},
           {"ataxx", "", "", "a7 a3", "exactly two steps away"}}) {
    CAPTURE(name, turns, squares);
    const GameInfo& info = find_game(name);
    const auto board = make_game(info)->board("");
    play_through(*board, split_words(turns));
    if (board->has_die()) board->roll(find_face(board->die(), face));
    std::vector<int> path;
    for (const std::string_view square : split_words(squares))
      path.push_back(parse_square(square).value_or(0));
    CHECK_THAT(why_refused(*board, info.presentation, path).value_or("legal"), says(reason));
  }
}

}  // namespace
}  // namespace spar
