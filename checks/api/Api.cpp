#include "api/Api.h"

#include "api/Tables.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include <array>

namespace cllint::api {
namespace {

struct RoleInfo {
  llvm::StringRef Name;
  Shape Declared;
  ObjectKind Object;
};

constexpr RoleInfo Roles[] = {
#define ROLE(Name, Declared, Object) {#Name, Shape::Declared, ObjectKind::Object},
#include "api/Roles.def"
};

constexpr std::array<llvm::StringRef, 13> TypeNames = {"",
                                                       "cl_platform_id",
                                                       "cl_device_id",
                                                       "cl_context",
                                                       "cl_command_queue",
                                                       "cl_mem",
                                                       "cl_sampler",
                                                       "cl_program",
                                                       "cl_kernel",
                                                       "cl_event",
                                                       "cl_command_buffer_khr",
                                                       "cl_semaphore_khr",
                                                       "cl_accelerator_intel"};

using ByKind = std::array<const Function *, TypeNames.size()>;

ByKind functionsThat(Action Does) {
  ByKind Found{};
  for (const Function &F : functions()) {
    if (F.Does != Does)
      continue;
    const Function *&Slot = Found[static_cast<size_t>(objectOf(F.Parameters.front()))];
    if (!Slot)
      Slot = &F;
  }
  return Found;
}

} // namespace

bool Function::has(Role Wanted) const { return llvm::is_contained(Parameters, Wanted); }

llvm::ArrayRef<Function> functions() {
  static const std::vector<Function> All = [] {
    std::vector<Function> Both = coreFunctions();
    llvm::append_range(Both, extensionFunctions());
    return Both;
  }();
  return All;
}

const Function *findFunction(llvm::StringRef Name) {
  static const llvm::StringMap<const Function *> ByName = [] {
    llvm::StringMap<const Function *> Map;
    for (const Function &F : functions())
      Map[F.Name] = &F;
    return Map;
  }();
  return ByName.lookup(Name);
}

const Function *retainFunction(ObjectKind Kind) {
  static const ByKind Table = functionsThat(Action::Retain);
  return Table[static_cast<size_t>(Kind)];
}

const Function *releaseFunction(ObjectKind Kind) {
  static const ByKind Table = functionsThat(Action::Release);
  return Table[static_cast<size_t>(Kind)];
}

llvm::StringRef nameOf(Role Of) { return Roles[static_cast<size_t>(Of)].Name; }
Shape shapeOf(Role Of) { return Roles[static_cast<size_t>(Of)].Declared; }
ObjectKind objectOf(Role Of) { return Roles[static_cast<size_t>(Of)].Object; }

llvm::StringRef typeName(ObjectKind Kind) { return TypeNames[static_cast<size_t>(Kind)]; }

ObjectKind objectWithTag(llvm::StringRef Tag) {
  if (!Tag.consume_front("_") || Tag.empty())
    return ObjectKind::None;
  const auto *Found = llvm::find(TypeNames, Tag);
  return Found == TypeNames.end() ? ObjectKind::None
                                  : static_cast<ObjectKind>(Found - TypeNames.begin());
}

} // namespace cllint::api
