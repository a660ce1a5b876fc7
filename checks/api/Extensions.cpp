// The extensions: a row for each function. One that is a core function under another suffix, such
// as clRetainDeviceEXT, has none; see Spellings.cpp.
#include "api/Tables.h"

namespace cllint::api {

llvm::ArrayRef<Function> extensionFunctions() {
  using enum Role;
  using A = Action;
  using F = MemoryForm;
  using K = ObjectKind;
  const auto Imports = [](llvm::StringRef Name, F Form, std::vector<Role> Parameters) {
    const llvm::StringRef Noun = Form == F::Image ? "image" : "buffer";
    return Function{Name, A::Create, std::move(Parameters), K::Memory, Noun, Form}.with(
        Trait::Imports);
  };
  const auto Hands = [](llvm::StringRef Name, A Does) {
    return Function{Name, Does, {Queue, Count, MemoryList, WaitCount, WaitList, EventOut}};
  };
  const auto Records = [](llvm::StringRef Name, std::initializer_list<Role> Own) {
    Function Row{Name, A::Record, {CommandBuffer, Foreign}};
    Row.Parameters.insert(Row.Parameters.end(), Own);
    Row.Parameters.insert(Row.Parameters.end(), {Number, In, Out, Out});
    return Row;
  };
  const auto Logs = [](llvm::StringRef Name) {
    return Function{Name, A::Other, {In, In, Number, Foreign}}.with(Trait::GivesNoStatus);
  };
  // clang-format off
  static const Function Table[] = {
    // OpenGL and EGL
    Imports("clCreateFromGLBuffer", F::Buffer, {Context, MemoryFlags, Number, StatusOut}),
    Imports("clCreateFromGLTexture", F::Image,
            {Context, MemoryFlags, Number, Number, Number, StatusOut}),
    Imports("clCreateFromGLTexture2D", F::Image,
            {Context, MemoryFlags, Number, Number, Number, StatusOut}),
    Imports("clCreateFromGLTexture3D", F::Image,
            {Context, MemoryFlags, Number, Number, Number, StatusOut}),
    Imports("clCreateFromGLRenderbuffer", F::Image, {Context, MemoryFlags, Number, StatusOut}),
    Imports("clCreateFromEGLImageKHR", F::Image,
            {Context, Foreign, Foreign, MemoryFlags, In, StatusOut}),
    {"clCreateEventFromGLsyncKHR", A::Create, {Context, Foreign, StatusOut}, K::Event, "event"},
    {"clCreateEventFromEGLSyncKHR", A::Create,
     {Context, Foreign, Foreign, StatusOut}, K::Event, "event"},
    {"clGetGLObjectInfo", A::Query, {Memory, Out, Out}},
    {"clGetGLTextureInfo", A::Query, {Memory, QueryName, QuerySize, QueryOut, SizeOut}},
    {"clGetGLContextInfoKHR", A::Query, {Properties, QueryName, QuerySize, QueryOut, SizeOut}},
    {"clGetSupportedGLTextureFormatsINTEL", A::Query, {Context, Number, Number, Number, Out, Out}},
    Hands("clEnqueueAcquireGLObjects", A::Acquire).with(Trait::FollowsOpenGL),
    Hands("clEnqueueReleaseGLObjects", A::HandBack),
    Hands("clEnqueueAcquireEGLObjectsKHR", A::Acquire),
    Hands("clEnqueueReleaseEGLObjectsKHR", A::HandBack),

    // Direct3D
    {"clGetDeviceIDsFromD3D10KHR", A::Query,
     {Platform, Number, Foreign, Number, Count, ListOut, CountOut}},
    {"clGetDeviceIDsFromD3D11KHR", A::Query,
     {Platform, Number, Foreign, Number, Count, ListOut, CountOut}},
    {"clGetDeviceIDsFromDX9INTEL", A::Query,
     {Platform, Number, Foreign, Number, Count, ListOut, CountOut}},
    {"clGetDeviceIDsFromDX9MediaAdapterKHR", A::Query,
     {Platform, Number, In, Foreign, Number, Count, ListOut, CountOut}},
    Imports("clCreateFromD3D10BufferKHR", F::Buffer, {Context, MemoryFlags, Foreign, StatusOut}),
    Imports("clCreateFromD3D11BufferKHR", F::Buffer, {Context, MemoryFlags, Foreign, StatusOut}),
    Imports("clCreateFromD3D10Texture2DKHR", F::Image,
            {Context, MemoryFlags, Foreign, Number, StatusOut}),
    Imports("clCreateFromD3D10Texture3DKHR", F::Image,
            {Context, MemoryFlags, Foreign, Number, StatusOut}),
    Imports("clCreateFromD3D11Texture2DKHR", F::Image,
            {Context, MemoryFlags, Foreign, Number, StatusOut}),
    Imports("clCreateFromD3D11Texture3DKHR", F::Image,
            {Context, MemoryFlags, Foreign, Number, StatusOut}),
    Imports("clCreateFromDX9MediaSurfaceKHR", F::Image,
            {Context, MemoryFlags, Number, Foreign, Number, StatusOut}),
    Imports("clCreateFromDX9MediaSurfaceINTEL", F::Image,
            {Context, MemoryFlags, Foreign, Foreign, Number, StatusOut}),
    {"clGetSupportedD3D10TextureFormatsINTEL", A::Query,
     {Context, Number, Number, Number, Out, Out}},
    {"clGetSupportedD3D11TextureFormatsINTEL", A::Query,
     {Context, Number, Number, Number, Number, Out, Out}},
    {"clGetSupportedDX9MediaSurfaceFormatsINTEL", A::Query,
     {Context, Number, Number, Number, Number, Out, Out}},
    Hands("clEnqueueAcquireD3D10ObjectsKHR", A::Acquire),
    Hands("clEnqueueReleaseD3D10ObjectsKHR", A::HandBack),
    Hands("clEnqueueAcquireD3D11ObjectsKHR", A::Acquire),
    Hands("clEnqueueReleaseD3D11ObjectsKHR", A::HandBack),
    Hands("clEnqueueAcquireDX9MediaSurfacesKHR", A::Acquire),
    Hands("clEnqueueReleaseDX9MediaSurfacesKHR", A::HandBack),
    Hands("clEnqueueAcquireDX9ObjectsINTEL", A::Acquire),
    Hands("clEnqueueReleaseDX9ObjectsINTEL", A::HandBack),

    // VA-API, Android and external memory
    {"clGetDeviceIDsFromVA_APIMediaAdapterINTEL", A::Query,
     {Platform, Number, Foreign, Number, Count, ListOut, CountOut}},
    Imports("clCreateFromVA_APIMediaSurfaceINTEL", F::Image,
            {Context, MemoryFlags, Foreign, Number, StatusOut}),
    {"clGetSupportedVA_APIMediaSurfaceFormatsINTEL", A::Query,
     {Context, Number, Number, Number, Number, Out, Out}},
    Hands("clEnqueueAcquireVA_APIMediaSurfacesINTEL", A::Acquire),
    Hands("clEnqueueReleaseVA_APIMediaSurfacesINTEL", A::HandBack),
    Hands("clEnqueueAcquireGrallocObjectsIMG", A::Acquire),
    Hands("clEnqueueReleaseGrallocObjectsIMG", A::HandBack),
    Hands("clEnqueueAcquireExternalMemObjectsKHR", A::Acquire),
    Hands("clEnqueueReleaseExternalMemObjectsKHR", A::HandBack),
    {"clImportMemoryARM", A::Create,
     {Context, Number, In, UserData, Number, StatusOut}, K::Memory, "buffer"},

    // Semaphores
    {"clCreateSemaphoreWithPropertiesKHR", A::Create,
     {Context, In, StatusOut}, K::Semaphore, "semaphore"},
    {"clRetainSemaphoreKHR", A::Retain, {Semaphore}},
    {"clReleaseSemaphoreKHR", A::Release, {Semaphore}},
    {"clGetSemaphoreInfoKHR", A::Query, {Semaphore, QueryName, QuerySize, QueryOut, SizeOut}},
    {"clGetSemaphoreHandleForTypeKHR", A::Query, {Semaphore, Device, Number, Number, Out, Out}},
    {"clEnqueueSignalSemaphoresKHR", A::Command,
     {Queue, Count, SemaphoreList, In, WaitCount, WaitList, EventOut}},
    Function{"clEnqueueWaitSemaphoresKHR", A::Command,
     {Queue, Count, SemaphoreList, In, WaitCount, WaitList, EventOut}}.with(Trait::AwaitsOthers),

    // Command buffers
    {"clCreateCommandBufferKHR", A::Create,
     {Count, QueueList, In, StatusOut}, K::CommandBuffer, "command buffer"},
    {"clRetainCommandBufferKHR", A::Retain, {CommandBuffer}},
    {"clReleaseCommandBufferKHR", A::Release, {CommandBuffer}},
    {"clFinalizeCommandBufferKHR", A::Finalize, {CommandBuffer}},
    {"clEnqueueCommandBufferKHR", A::Replay,
     {Count, QueueList, CommandBuffer, WaitCount, WaitList, EventOut}},
    {"clUpdateMutableCommandsKHR", A::Other, {CommandBuffer, UserData}},
    {"clGetCommandBufferInfoKHR", A::Query,
     {CommandBuffer, QueryName, QuerySize, QueryOut, SizeOut}},
    {"clGetMutableCommandInfoKHR", A::Query, {Foreign, QueryName, QuerySize, QueryOut, SizeOut}},
    Records("clCommandBarrierWithWaitListKHR", {}),
    Records("clCommandCopyBufferKHR", {Source, Target, Offset, TargetOffset, Size}),
    Records("clCommandCopyBufferRectKHR",
            {Source, Target, SourceOrigin, TargetOrigin, Region, SourceRowPitch, SourceSlicePitch,
             TargetRowPitch, TargetSlicePitch}),
    Records("clCommandCopyBufferToImageKHR", {Source, Target, Offset, TargetOrigin, Region}),
    Records("clCommandCopyImageKHR", {Source, Target, SourceOrigin, TargetOrigin, Region}),
    Records("clCommandCopyImageToBufferKHR", {Source, Target, SourceOrigin, Region, TargetOffset}),
    Records("clCommandFillBufferKHR", {Target, Pattern, PatternSize, Offset, Size}),
    Records("clCommandFillImageKHR", {Target, Pattern, TargetOrigin, Region}),
    Records("clCommandNDRangeKernelKHR",
            {In, Kernel, Dimensions, GlobalOffset, GlobalSize, LocalSize}),

    // Intel's unified shared memory
    {"clHostMemAllocINTEL", A::SvmAllocate,
     {Context, In, Size, Alignment, StatusOut}, K::None, "", F::Unified},
    {"clSharedMemAllocINTEL", A::SvmAllocate,
     {Context, Device, In, Size, Alignment, StatusOut}, K::None, "", F::Unified},
    {"clDeviceMemAllocINTEL", A::SvmAllocate,
     {Context, Device, In, Size, Alignment, StatusOut}, K::None, "", F::DeviceOnly},
    {"clMemFreeINTEL", A::SvmFree, {Context, SvmPointer}},
    Function{"clMemBlockingFreeINTEL", A::SvmFree, {Context, SvmPointer}}.with(Trait::AwaitsOthers),
    {"clGetMemAllocInfoINTEL", A::Query,
     {Context, Foreign, QueryName, QuerySize, QueryOut, SizeOut}},
    {"clSetKernelArgMemPointerINTEL", A::SetArgument, {Kernel, ArgumentIndex, SvmPointer}},
    {"clEnqueueMemcpyINTEL", A::Transfer,
     {Queue, Blocking, HostTarget, HostSource, Size, WaitCount, WaitList, EventOut}},
    {"clEnqueueMemFillINTEL", A::Transfer,
     {Queue, HostTarget, Pattern, PatternSize, Size, WaitCount, WaitList, EventOut}},
    {"clEnqueueMemsetINTEL", A::Transfer,
     {Queue, HostTarget, Number, Size, WaitCount, WaitList, EventOut}},
    {"clEnqueueMemAdviseINTEL", A::Command,
     {Queue, Foreign, Number, Number, WaitCount, WaitList, EventOut}},
    {"clEnqueueMigrateMemINTEL", A::Command,
     {Queue, Foreign, Number, MigrationFlags, WaitCount, WaitList, EventOut}},
    {"clCreateBufferWithPropertiesINTEL", A::Create,
     {Context, Properties, MemoryFlags, Size, HostPointer, StatusOut}, K::Memory, "buffer"},

    // Intel's accelerators
    {"clCreateAcceleratorINTEL", A::Create,
     {Context, Number, Number, In, StatusOut}, K::Accelerator, "accelerator"},
    {"clRetainAcceleratorINTEL", A::Retain, {Accelerator}},
    {"clReleaseAcceleratorINTEL", A::Release, {Accelerator}},
    {"clGetAcceleratorInfoINTEL", A::Query, {Accelerator, QueryName, QuerySize, QueryOut, SizeOut}},

    // The rest
    {"clTerminateContextKHR", A::Other, {Context}},
    {"clGetKernelSuggestedLocalWorkSizeKHR", A::Query, {Queue, Kernel, Number, In, In, Out}},
    {"clEnqueueMigrateMemObjectEXT", A::Migrate,
     {Queue, Count, MemoryList, MigrationFlags, WaitCount, WaitList, EventOut}},
    {"clGetImageRequirementsInfoEXT", A::Query,
     {Context, In, Number, In, In, QueryName, QuerySize, QueryOut, SizeOut}},
    {"clGetDeviceImageInfoQCOM", A::Query,
     {Device, Number, Number, In, QueryName, QuerySize, QueryOut, SizeOut}},
    {"clEnqueueGenerateMipmapIMG", A::Transfer,
     {Queue, Source, Target, Number, In, In, WaitCount, WaitList, EventOut}},
    {"clSetMemObjectDestructorAPPLE", A::Other, {Memory, PromptCallback, UserData}},
    Logs("clLogMessagesToSystemLogAPPLE"),
    Logs("clLogMessagesToStdoutAPPLE"),
    Logs("clLogMessagesToStderrAPPLE"),

    // What a loader calls in a driver or a layer
    {"clIcdGetPlatformIDsKHR", A::Query, {Count, ListOut, CountOut}},
    {"clGetLayerInfo", A::Query, {Number, QuerySize, QueryOut, SizeOut}},
    {"clInitLayer", A::Other, {Number, In, Out, Out}},
  };
  // clang-format on
  return Table;
}

} // namespace cllint::api
