#include "cli/output/shuffler.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "tests/support/catch.h"

namespace spar {
namespace {

std::string shuffled(std::string_view bytes, std::size_t record, std::uint64_t seed,
                     std::size_t memory, std::size_t piece) {
  Shuffler shuffler(record, seed, memory);
  for (std::size_t i = 0; i < bytes.size(); i += piece) shuffler.add(bytes.substr(i, piece));
  std::string result;
  shuffler.finish([&](std::string_view part) {
    REQUIRE(part.size() <= memory);
    result += part;
  });
  return result;
}

TEST_CASE("A shuffle keeps every record, however little memory it has and however it is fed") {
  std::string bytes;
  for (int record = 0; record < 3000; ++record) bytes += fmt::format("{:04}", record);
  const std::size_t memory = GENERATE(200, 2000, 20'000);
  const std::string result = shuffled(bytes, 4, 1, memory, 7);
  CHECK(result == shuffled(bytes, 4, 1, memory, 5000));

  std::vector<int> records;
  for (std::size_t i = 0; i < result.size(); i += 4)
    records.push_back(std::stoi(result.substr(i, 4)));
  // Half of the early records stay in the first half: 750, give or take 14.
  const auto early =
      std::count_if(records.begin(), records.begin() + 1500, [](int r) { return r < 1500; });
  CHECK((early > 690 && early < 810));
  std::ranges::sort(records);
  CHECK(records.size() == 3000);
  CHECK(std::ranges::adjacent_find(records) == records.end());
}

TEST_CASE("Every order of three records is as likely as another") {
  std::map<std::string, int> orders;
  for (std::uint64_t seed = 0; seed < 6000; ++seed) ++orders[shuffled("abc", 1, seed, 3, 3)];
  CHECK(orders.size() == 6);
  for (const auto& [order, count] : orders) CHECK((count > 880 && count < 1120));
}

}  // namespace
}  // namespace spar
