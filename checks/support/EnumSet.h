// A set of the enumerators of a small enum.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace cllint {

template <typename Enum> class EnumSet {
public:
  void add(Enum Member) { Members |= bit(Member); }
  void addIf(bool Condition, Enum Member) { Members |= Condition ? bit(Member) : 0; }
  /// True if that adds a member.
  bool addAll(EnumSet More) {
    const bool Grows = More.Members & ~Members;
    Members |= More.Members;
    return Grows;
  }
  bool has(Enum Member) const { return Members & bit(Member); }
  bool hasAny(std::initializer_list<Enum> Among) const {
    for (const Enum Each : Among)
      if (has(Each))
        return true;
    return false;
  }

  friend void fields(auto &Each, EnumSet &Set) { Each(Set.Members); }

private:
  static uint32_t bit(Enum Member) { return 1U << static_cast<unsigned>(Member); }

  uint32_t Members = 0;
};

} // namespace cllint
