#pragma once

#include "checker/Memory.h"

namespace run::checker {

class SvmBlock;

struct Parameter {
  /// 0 if the driver does not say.
  cl_kernel_arg_address_qualifier Space = 0;
  bool IsConst = false;
  /// The size of a number or a vector of them; 0 for any other type.
  size_t Size = 0;

  std::shared_ptr<Memory> Buffer;
  std::weak_ptr<SvmBlock> Block;
  /// The block's allocation, which outlasts it.
  std::shared_ptr<Object> Allocation;
};

struct Kernel final : Object {
  Kernel(cl_kernel Handle, cl_context Context, std::string Name, std::vector<Parameter> Parameters)
      : Object(Kind::Kernel, Handle, Context), Name(std::move(Name)),
        Parameters(std::move(Parameters)) {}

  void released() override { std::ranges::fill(Parameters, Parameter()); }

  std::string argument(size_t Index) const {
    return "argument " + std::to_string(Index) + " of '" + Name + "'";
  }

  std::string Name;
  std::vector<Parameter> Parameters;
};

struct BuildCount {
  uint64_t Builds = 0;
};

} // namespace run::checker
