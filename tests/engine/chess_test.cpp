#include "engine/games/registry.h"
#include "engine/records/book.h"
#include "engine/rules/opening.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace spar {
namespace {

std::unique_ptr<Board> chess_board(const std::string& position, const std::string& moves = "") {
  return open_game(*make_game(find_game("chess")), {.position = position, .moves = moves}).board;
}

std::string san(const std::string& position, const std::string& move) {
  const auto board = chess_board(position);
  return board->pgn_text(board->find_move(move));
}

TEST_CASE("SAN names as little of a piece's square as tells it from the others") {
  const std::string queens = "6k1/8/8/8/Q6Q/8/8/K6Q w - -";
  CHECK(san(queens, "a4e4") == "Qae4");
  CHECK(san(queens, "h1e4") == "Q1e4");
  CHECK(san(queens, "h4e4") == "Qh4e4");
  // The knight on c3 is pinned.
  CHECK(san("4k3/8/8/b7/8/2N5/8/4K1N1 w - -", "g1e2") == "Ne2");
}

TEST_CASE("SAN marks captures, promotions, castling, check and mate") {
  CHECK(san("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6") == "exd6");
  CHECK(san("1r2k3/P7/8/8/8/8/8/4K3 w - -", "a7b8q") == "axb8=Q+");
  CHECK(san("3k4/8/8/8/8/8/8/R3K3 w Q -", "e1c1") == "O-O-O+");
  CHECK(san("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "a1a8") == "Ra8#");
}

TEST_CASE("A chess move is read however people write it") {
  const auto board = chess_board("r3k3/1P6/8/8/8/2n5/1P1B4/4K2R w K -");
  const auto read = [&](const char* text) { return board->move_text(board->find_move(text)); };
  for (const char* text : {"bxc3", "b2c3", "B2C3", "b2xc3", "bc3"}) CHECK(read(text) == "b2c3");
  for (const char* text : {"Bxc3", "Bc3", "Bd2xc3", "d2-c3", "BXC3", "Bxc3!?"})
    CHECK(read(text) == "d2c3");
  for (const char* text : {"bxa8=N", "bxa8N", "b7a8n", "B7A8N"}) CHECK(read(text) == "b7a8n");
  for (const char* text : {"O-O", "0-0", "e1g1", "e1h1"}) CHECK(read(text) == "e1g1");
  for (const char* text : {"b8", "b7b8k", "O-O-O", "e1a1", "Kh1"})
    CHECK_THAT(refusal([&] { return read(text); }), says("illegal move"));
  for (const char* text : {"", "x", "0000", "Zc3", "=Q"})
    CHECK_THAT(refusal([&] { return read(text); }), says("not a move"));
  CHECK_THAT(refusal([] { return chess_board("4k3/8/8/8/8/8/8/1N2KN2 w - -", "Nd2"); }),
             says("Nbd2 or Nfd2"));
}

TEST_CASE("A move from e1 to the corner is castling only for the king") {
  CHECK(san("4k3/8/8/8/8/8/8/R3K3 w Q -", "e1a1") == "O-O-O");
  CHECK(san("3k4/8/8/8/8/8/8/K3R3 w - -", "e1h1") == "Rh1");
}

TEST_CASE("A FEN keeps its counters, and an en passant square on which a pawn can be taken") {
  CHECK(chess_board("", "e4 a6 e5 d5")->position_text() ==
        "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3");
  CHECK(chess_board("", "e4 Nf6 Ke2")->position_text() ==
        "rnbqkb1r/pppppppp/5n2/8/4P3/8/PPPPKPPP/RNBQ1BNR b kq - 2 2");
  // Taking would uncover the king.
  CHECK(chess_board("8/8/8/K2pP2r/8/8/8/4k3 w - d6")->position_text() ==
        "8/8/8/K2pP2r/8/8/8/4k3 w - - 0 1");
}

TEST_CASE("An impossible chess position is refused") {
  const auto why = [](const char* position) {
    return refusal([&] { return chess_board(position); });
  };
  CHECK_THAT(why("8/8/8/8/8/8/8/4K3 w - -"), says("exactly one king"));
  CHECK_THAT(why("P3k3/8/8/8/8/8/8/4K3 w - -"), says("last rank"));
  CHECK_THAT(why("4k3/8/8/8/8/8/4R3/4K3 w - -"), says("in check"));
  CHECK_THAT(why("4k3/8/8/8/8/8/8/4K3 w K -"), says("at home"));
  CHECK_THAT(why("4k3/8/8/8/8/8/8/4K2R w H -"), says("Chess960"));
  CHECK_THAT(why("4k3/8/8/8/8/8/8/4K2R w - e6"), says("passed"));
  CHECK_THAT(why("4k3/8/8/8/8/8/8/4K2R w - - x"), says("halfmove"));
}

TEST_CASE("Chess ends by each of its laws, and mate comes before the fifty-move rule") {
  const auto cause = [](const char* position, const char* moves) {
    return std::string(chess_board(position, moves)->ending().cause);
  };
  CHECK(chess_board("", "f3 e5 g4 Qh4")->ending().result == Result::kSecondWins);
  CHECK(cause("7k/8/5K2/8/8/8/8/6Q1 w - -", "Qg6") == "stalemate");
  CHECK(cause("", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1").empty());
  CHECK(cause("", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8") == "repetition");
  CHECK(cause("7k/8/6K1/8/8/8/8/R7 w - - 98 80", "Ra2").empty());
  CHECK(cause("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra2") == "quiet_moves");
  CHECK(cause("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8") == "checkmate");
  for (const char* dead : {"7k/8/8/8/8/8/8/K7 w", "7k/8/8/8/8/8/8/KN6 w", "6bk/8/8/8/8/8/8/KB6 w"})
    CHECK(cause(dead, "") == "insufficient_material");
  for (const char* alive :
       {"5b1k/8/8/8/8/8/8/KB6 w", "6nk/8/8/8/8/8/8/KN6 w", "7k/8/8/8/8/8/P7/K7 w"})
    CHECK(cause(alive, "").empty());
}

TEST_CASE("An EPD line gives its counters as operations") {
  const Scratch folder;
  const auto game = make_game(find_game("chess"));
  const Book book(*game,
                  folder.write("b.epd",
                               "4k3/8/8/3pP3/8/8/8/4K3 w - d6 bm exd6; hmvc 0; fmvn 41; id "
                               "\"a\";\nstartpos moves e2e4\n"),
                  100);
  CHECK(book.at(0).position == "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 41");
  CHECK(book.at(1).moves == "e2e4");
}

}  // namespace
}  // namespace spar
