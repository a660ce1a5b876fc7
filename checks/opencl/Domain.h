// A domain is one part of the model, with its own data and its own facts.
#pragma once

#include "opencl/CallQuery.h"
#include "opencl/Events.h"

namespace cllint::opencl {

class Model;

/// A domain's const methods are questions, which checks may ask. Each is about one case, and its
/// answer is "no" or nothing when the analysis does not know. Its other methods change the state,
/// and only the model and the other domains can call them.
class Domain : protected CallQuery {
public:
  explicit Domain(Model &OpenCL);

protected:
  /// Stores through a pointer argument, if the call has one in that role.
  void storeThrough(const Call &C, Role Pointer, Value New, ir::Type Ty);

  Model &OpenCL;
  FactTable &Facts;
};

} // namespace cllint::opencl
