#include "api/Queries.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::api {
namespace {

constexpr Query Table[] = {
#define QUERY(Of, Name, Value, Type, Size, Count)                                                  \
  {"clGet" #Of "Info", #Name, Value, #Type, Size, Count},
#include "api/Queries.def"
};

} // namespace

Query Query::withWordSize(int64_t Bytes) const {
  Query Sized = *this;
  if (Type.ends_with("*") ||
      llvm::is_contained({"size_t", "cl_platform_id", "cl_device_id", "cl_context",
                          "cl_command_queue", "cl_mem", "cl_program", "cl_context_properties",
                          "cl_device_partition_property", "cl_pipe_properties"},
                         Type))
    Sized.Size = Bytes;
  return Sized;
}

Answer Query::answer() const {
  if (Type == "cl_context")
    return Answer::Context;
  if (Name == "CL_KERNEL_PROGRAM" || Name == "CL_EVENT_COMMAND_QUEUE")
    return Answer::Source;
  if (Type == "cl_mem")
    return Answer::Parent;
  if (Name == "CL_MEM_FLAGS" || Name.starts_with("CL_QUEUE_PROPERTIES"))
    return Answer::Flags;
  if (Name == "CL_MEM_SIZE")
    return Answer::Size;
  if (Name == "CL_MEM_TYPE")
    return Answer::Type;
  if (Name == "CL_KERNEL_NUM_ARGS")
    return Answer::ParameterCount;
  if (Type == "cl_build_status" || Type == "cl_program_binary_type")
    return Answer::BuildStatus;
  if (Name.ends_with("_REFERENCE_COUNT"))
    return Answer::ReferenceCount;
  return Name.ends_with("_EXECUTION_STATUS") ? Answer::ExecutionStatus : Answer::Other;
}

std::string Query::result() const {
  return Type.str() + (Count == 1 ? "" : Count ? "[" + std::to_string(Count) + "]" : "[]");
}

const Query *findQuery(int64_t Value) {
  const Query *Found = llvm::find_if(Table, [&](const Query &Q) { return Q.Value == Value; });
  return Found == std::end(Table) ? nullptr : Found;
}

} // namespace cllint::api
