#include "checker/Queries.h"
#include "checker/Hooks.h"
#include "checker/Timeline.h"

#include <cctype>
#include <cstring>

namespace run::checker {
namespace {

/// The layer does not see the calls that are made through these addresses.
void noteExtension(const char *Name, const void *Address) {
  if (!Address)
    return;
  const Locked Lock;
  const std::string_view Function = Name;
  if (Function.starts_with("clEnqueue") || Function.starts_with("clSetKernel"))
    loseSight("looks up " + std::string(Function));
  if (Function.starts_with("clEnqueue") || Function.starts_with("clCreate") ||
      Function.starts_with("clImport"))
    expectStrangers();
}

template <auto Entry, typename... Params> void *findExtension(Params... Args) {
  void *Address = (Driver.*Entry)(Args...);
  noteExtension(std::get<const char *>(std::tuple(Args...)), Address);
  return Address;
}

/// A name of three letters has the size of a number.
bool isShortText(const unsigned char *Answer) {
  return !Answer[3] && std::all_of(Answer, Answer + 3, ::isgraph);
}

template <auto... Entries> void hookEachQuery(Dispatch &Table) {
  ((Table.*Entries = query<Entries>), ...);
}

} // namespace

cl_int checkedQuery(const Asker &Ask, size_t Room, void *Out, size_t *SizeOut) {
  size_t Size = 0;
  const cl_int Status = Ask(Room, Out, SizeOut ? SizeOut : &Size);
  if (Status == CL_INVALID_VALUE && Out && Ask(0, nullptr, &Size) == CL_SUCCESS && Size > Room) {
    const Locked Lock;
    explain(fault(Check::InfoQuery, callName() + " has an answer of " + bytes(Size) +
                                        ", but is given room for " + std::to_string(Room) +
                                        "; ask for the size first, or use the answer's type"));
  }
  if (Status != CL_SUCCESS || !Out || Room < sizeof(uint64_t))
    return Status;

  Size = SizeOut ? *SizeOut : Size;
  uint64_t Word = 0;
  if (Size == sizeof(Word) || (Room == sizeof(Word) && Size == sizeof(cl_uint)))
    std::memcpy(&Word, Out, sizeof(Word));
  const Locked Lock;
  if (Size == sizeof(cl_uint) && !SizeOut && Word > UINT32_MAX &&
      !isShortText(static_cast<const unsigned char *>(Out)))
    report(fault(Check::InfoQuery, callName() + " fills only 4 of the variable's 8 bytes, and the "
                                                "others are not 0; use the answer's type"));
  else if (const std::shared_ptr<Object> Named = findObject(pointerTo(Word)))
    Named->IsBorrowed = true;
  return Status;
}

void hookQueries(Dispatch &Table) {
  using D = Dispatch;
  hookEachQuery<&D::clGetPlatformInfo, &D::clGetDeviceInfo, &D::clGetContextInfo,
                &D::clGetCommandQueueInfo, &D::clGetMemObjectInfo, &D::clGetImageInfo,
                &D::clGetPipeInfo, &D::clGetSamplerInfo, &D::clGetProgramInfo, &D::clGetKernelInfo,
                &D::clGetKernelArgInfo, &D::clGetKernelWorkGroupInfo>(Table);
  Table.clGetExtensionFunctionAddress = findExtension<&D::clGetExtensionFunctionAddress>;
  Table.clGetExtensionFunctionAddressForPlatform =
      findExtension<&D::clGetExtensionFunctionAddressForPlatform>;
}

} // namespace run::checker
