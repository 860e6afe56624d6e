#include "engine/base/listed_engine.h"

#include <fmt/format.h>

#include "engine/base/digest.h"

namespace spar {

std::string ListedEngine::recipe() const {
  Digest digest;
  digest.add(fmt::format("{}\n{}\n{}\n{}", program.file.string(), program.folder.string(),
                         fmt::join(program.args, "\t"), fmt::join(bench, "\t")));
  for (const Words& words : build) digest.add(fmt::format("\n{}", fmt::join(words, "\t")));
  return digest.hex().substr(0, 12);
}

bool ListedEngine::takes_network() const { return build_with("") != build; }

std::vector<Words> ListedEngine::build_with(const std::string& network) const {
  std::vector<Words> commands;
  for (const Words& written : build) {
    Words& command = commands.emplace_back();
    for (std::string word : written) {
      std::size_t at = word.find(kNetworkPlaceholder);
      if (at != std::string::npos && network.empty()) continue;
      for (; at != std::string::npos; at = word.find(kNetworkPlaceholder, at + network.size()))
        word.replace(at, kNetworkPlaceholder.size(), network);
      command.push_back(std::move(word));
    }
  }
  return commands;
}

}  // namespace spar
