// Builds. A program from source is built so that the driver describes its kernels' parameters.
#include "checker/Hooks.h"
#include "checker/Kernel.h"
#include "checker/Queries.h"

namespace run::checker {
namespace {

struct SourceProgram final : Object {
  explicit SourceProgram(cl_program Handle) : Object(Kind::Program, Handle) {}

  /// Those of the last build, as the program gave them.
  std::optional<std::string> Options;
};

std::shared_ptr<SourceProgram> findSource(cl_program Handle) {
  const Locked Lock;
  return find<SourceProgram>(Handle);
}

cl_program createFromSource(cl_context Context, cl_uint Count, const char **Texts,
                            const size_t *Lengths, cl_int *Status) {
  cl_program Made = Driver.clCreateProgramWithSource(Context, Count, Texts, Lengths, Status);
  if (Made)
    create<SourceProgram>(Made);
  return Made;
}

cl_int build(cl_program Handle, cl_uint Count, const cl_device_id *Devices, const char *Options,
             void (*Notify)(cl_program, void *), void *Data) {
  const std::shared_ptr<SourceProgram> Known = findSource(Handle);
  const std::string Given = Options ? Options : "";
  {
    const Locked Lock;
    ++the<BuildCount>().Builds;
    if (Known)
      Known->Options = Given;
  }
  // OpenCL 1.1 does not know the option.
  const cl_int Status =
      Known ? Driver.clBuildProgram(Handle, Count, Devices,
                                    ("-cl-kernel-arg-info " + Given).c_str(), Notify, Data)
            : CL_INVALID_BUILD_OPTIONS;
  return Status == CL_INVALID_BUILD_OPTIONS
             ? Driver.clBuildProgram(Handle, Count, Devices, Options, Notify, Data)
             : Status;
}

/// The callback may be given the program before the call has returned it.
struct Linking {
  void (*Notify)(cl_program, void *);
  void *Data;
  std::shared_ptr<Object> Linked;

  void record(cl_program Handle) const {
    const Locked Lock;
    if (Handle && !Linked->Handle) {
      Linked->Handle = Handle;
      add(Linked);
    }
  }
};

void notifyLinked(cl_program Handle, void *Data) {
  const std::unique_ptr<Linking> Due(static_cast<Linking *>(Data));
  Due->record(Handle);
  Due->Notify(Handle, Due->Data);
}

cl_program linkProgram(cl_context Context, cl_uint DeviceCount, const cl_device_id *Devices,
                       const char *Options, cl_uint Count, const cl_program *Inputs,
                       void (*Notify)(cl_program, void *), void *Data, cl_int *Status) {
  const Linking Own{Notify, Data, makeLocked<Object>(Kind::Program, nullptr)};
  cl_program Made = Driver.clLinkProgram(Context, DeviceCount, Devices, Options, Count, Inputs,
                                         Notify ? notifyLinked : nullptr,
                                         Notify ? new Linking(Own) : Data, Status);
  Own.record(Made);
  return Made;
}

cl_int getBuildInfo(cl_program Handle, cl_device_id Device, cl_program_build_info Name, size_t Room,
                    void *Out, size_t *SizeOut) {
  const std::shared_ptr<SourceProgram> Known = findSource(Handle);
  if (const Locked Lock; Name == CL_PROGRAM_BUILD_OPTIONS && Known && Known->Options)
    return answer(Known->Options->c_str(), Known->Options->size() + 1, Room, Out, SizeOut);
  return query<&Dispatch::clGetProgramBuildInfo>(Handle, Device, Name, Room, Out, SizeOut);
}

} // namespace

void hookPrograms(Dispatch &Table) {
  Table.clCreateProgramWithSource = createFromSource;
  Table.clBuildProgram = build;
  Table.clLinkProgram = linkProgram;
  Table.clGetProgramBuildInfo = getBuildInfo;
}

} // namespace run::checker
