// Run-time dispatch on the processor. A game's inner loops are compiled twice: for any processor,
// and for those with AVX2. Both come from one source and compute only with integers, so they play
// the same games.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace spar {

// The sets that this processor has, the best last.
std::vector<std::string_view> usable_instruction_sets();

// The best that the processor has, unless $SPAR_INSTRUCTION_SET names a lesser one: "avx2" or
// "portable". Throws InputError if it names another.
std::string_view instruction_set();

struct Portable {
  static constexpr std::string_view kName = "portable";

  template <auto kFunction, class... Arguments>
  static auto call(Arguments... arguments) {
    return std::invoke(kFunction, arguments...);
  }
};

#ifdef __x86_64__
struct Avx2 {
  static constexpr std::string_view kName = "avx2";

  // Compiles a function and all that it calls into this one. Recursion must come back through here.
  // Flags for a whole file would be unsafe: the linker may take its copy of any inline function.
  template <auto kFunction, class... Arguments>
  [[gnu::target("avx2,bmi,bmi2,lzcnt"), gnu::flatten, gnu::noinline]] static auto call(
      Arguments... arguments) {
    return std::invoke(kFunction, arguments...);
  }
};
#endif

// Calls `use` with the set that instruction_set() names.
template <class Use>
auto with_instruction_set(const Use& use) {
#ifdef __x86_64__
  if (instruction_set() == Avx2::kName) return use(Avx2{});
#endif
  return use(Portable{});
}

}  // namespace spar
