// The clGet*Info functions.
#pragma once

#include "checker/Call.h"

#include <tuple>

namespace run::checker {

/// Repeats a query with another place for its answer.
using Asker = std::function<cl_int(size_t Room, void *Out, size_t *SizeOut)>;

cl_int checkedQuery(const Asker &Ask, size_t Room, void *Out, size_t *SizeOut);

/// Any function whose parameters end in the room, the place and the size of an answer.
template <auto Entry, typename... Params> cl_int query(Params... Args) {
  constexpr size_t Last = sizeof...(Params) - 1;
  std::tuple All(Args...);
  const auto Answer =
      std::tie(std::get<Last - 2>(All), std::get<Last - 1>(All), std::get<Last>(All));
  const auto Ask = [&All, Answer](size_t Room, void *Out, size_t *SizeOut) {
    std::get<0>(Answer) = Room;
    std::get<1>(Answer) = Out;
    std::get<2>(Answer) = SizeOut;
    return std::apply(Driver.*Entry, All);
  };
  return checkedQuery(Ask, std::get<0>(Answer), std::get<1>(Answer), std::get<2>(Answer));
}

} // namespace run::checker
