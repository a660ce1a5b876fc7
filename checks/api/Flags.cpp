#include "api/Flags.h"

#include "llvm/ADT/StringExtras.h"

namespace cllint::api {
namespace {

struct Flag {
  llvm::StringRef Name;
  Family Of;
  uint64_t Bit;
};

constexpr Flag Flags[] = {
    {"CL_MEM_READ_WRITE", Family::Memory, mem::ReadWrite},
    {"CL_MEM_WRITE_ONLY", Family::Memory, mem::WriteOnly},
    {"CL_MEM_READ_ONLY", Family::Memory, mem::ReadOnly},
    {"CL_MEM_USE_HOST_PTR", Family::Memory, mem::UseHostPtr},
    {"CL_MEM_ALLOC_HOST_PTR", Family::Memory, mem::AllocHostPtr},
    {"CL_MEM_COPY_HOST_PTR", Family::Memory, mem::CopyHostPtr},
    {"CL_MEM_HOST_WRITE_ONLY", Family::Memory, mem::HostWriteOnly},
    {"CL_MEM_HOST_READ_ONLY", Family::Memory, mem::HostReadOnly},
    {"CL_MEM_HOST_NO_ACCESS", Family::Memory, mem::HostNoAccess},
    {"CL_MEM_SVM_FINE_GRAIN_BUFFER", Family::Memory, mem::SvmFineGrain},
    {"CL_MEM_SVM_ATOMICS", Family::Memory, mem::SvmAtomics},
    {"CL_MEM_KERNEL_READ_AND_WRITE", Family::Memory, mem::KernelReadAndWrite},
    {"CL_MAP_READ", Family::Map, map::Read},
    {"CL_MAP_WRITE", Family::Map, map::Write},
    {"CL_MAP_WRITE_INVALIDATE_REGION", Family::Map, map::Invalidate},
    {"CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE", Family::Queue, queue::OutOfOrder},
    {"CL_QUEUE_PROFILING_ENABLE", Family::Queue, queue::Profiling},
    {"CL_QUEUE_ON_DEVICE", Family::Queue, queue::OnDevice},
    {"CL_QUEUE_ON_DEVICE_DEFAULT", Family::Queue, queue::OnDeviceDefault},
    {"CL_MIGRATE_MEM_OBJECT_HOST", Family::Migration, migration::ToHost},
    {"CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED", Family::Migration, migration::DiscardsContents},
};

Flag flagNamed(llvm::StringRef Name) {
  const Flag *Found = std::ranges::find(Flags, Name, &Flag::Name);
  return Found == std::end(Flags) ? Flag{"", Family::None, 0} : *Found;
}

} // namespace

Family familyOf(Role Of) {
  switch (Of) {
  case Role::MemoryFlags:
  case Role::SvmFlags:
    return Family::Memory;
  case Role::MapFlags:
    return Family::Map;
  case Role::QueueFlags:
    return Family::Queue;
  case Role::MigrationFlags:
    return Family::Migration;
  default:
    return Family::None;
  }
}

Family familyOf(llvm::StringRef Constant) { return flagNamed(Constant).Of; }

uint64_t valueOf(llvm::StringRef Constant) { return flagNamed(Constant).Bit; }

llvm::StringRef typeName(Family Of) {
  constexpr llvm::StringRef Names[] = {"", "cl_mem_flags", "cl_map_flags",
                                       "cl_command_queue_properties", "cl_mem_migration_flags"};
  return Names[static_cast<size_t>(Of)];
}

std::string spell(Family Of, uint64_t Bits) {
  llvm::SmallVector<std::string, 4> Parts;
  for (const Flag &F : Flags) {
    if (F.Of == Of && (Bits & F.Bit)) {
      Parts.push_back(F.Name.str());
      Bits &= ~F.Bit;
    }
  }
  if (Bits || Parts.empty())
    Parts.push_back(Bits ? "0x" + llvm::utohexstr(Bits) : "0");
  return llvm::join(Parts, " | ");
}

} // namespace cllint::api
