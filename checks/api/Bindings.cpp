#include "api/Bindings.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"

namespace cllint::api {
namespace {

using enum Role;

/// Parameter names that mean the same wherever the C function has that role.
constexpr std::pair<llvm::StringRef, Role> CommonNames[] = {
    {"context", Context},
    {"device", Device},
    {"dev", Device},
    {"queue", Queue},
    {"program", Program},
    {"kernel", Kernel},
    {"buffer", Source},
    {"buffer", Target},
    {"buffer", Memory},
    {"image", Source},
    {"image", Target},
    {"memory", Memory},
    {"src", Source},
    {"dst", Target},
    {"flags", MemoryFlags},
    {"flags", MapFlags},
    {"properties", QueueFlags},
    {"properties", Properties},
    {"blocking", Blocking},
    {"offset", Offset},
    {"src_offset", Offset},
    {"dst_offset", TargetOffset},
    {"size", Size},
    {"width", Width},
    {"height", Height},
    {"depth", Depth},
    {"arraySize", ArraySize},
    {"origin", SourceOrigin},
    {"origin", TargetOrigin},
    {"src_origin", SourceOrigin},
    {"dst_origin", TargetOrigin},
    {"region", Region},
    {"row_pitch", SourceRowPitch},
    {"row_pitch", TargetRowPitch},
    {"row_pitch", RowPitchOut},
    {"row_pitch", RowPitch},
    {"rowPitch", RowPitch},
    {"slice_pitch", SourceSlicePitch},
    {"slice_pitch", TargetSlicePitch},
    {"slice_pitch", SlicePitch},
    {"slicePitch", SlicePitch},
    {"src_row_pitch", SourceRowPitch},
    {"src_slice_pitch", SourceSlicePitch},
    {"dst_row_pitch", TargetRowPitch},
    {"dst_slice_pitch", TargetSlicePitch},
    {"pattern", Pattern},
    {"status", EventStatus},
    {"type", EventStatus},
    {"host_ptr", HostPointer},
    {"ptr", HostSource},
    {"ptr", HostTarget},
    {"ptr", SvmPointer},
    {"ptr", MappedPointer},
    {"container", SvmPointer},
    {"container", MappedPointer},
    {"mapped_ptr", MappedPointer},
    {"events", WaitList},
    {"event", EventOut},
    {"err", StatusOut},
    {"mem_objects", MemoryList},
    {"memObjects", MemoryList},
    {"flags", MigrationFlags},
    {"name", QueryName},
    {"name", KernelName},
    {"options", BuildOptions},
    {"devices", DeviceList},
    {"format", ImageFormat},
    {"param", QueryOut},
    {"notifyFptr", Callback},
    {"pfn_notify", Callback},
    {"pfn_notify", PromptCallback},
    {"data", UserData},
    {"user_data", UserData},
};

llvm::ArrayRef<Binding> bindings() {
  static const Binding Table[] = {
      {"Platform::get", "clGetPlatformIDs"},
      {"Platform::getInfo", "clGetPlatformInfo"},
      {"Platform::getDevices", "clGetDeviceIDs"},
      {"Device::getInfo", "clGetDeviceInfo"},
      {"Context::Context", "clCreateContext", {{"device", Device}, {"type", Number}}},
      {"Context::getInfo", "clGetContextInfo"},
      {"Context::getSupportedImageFormats", "clGetSupportedImageFormats"},

      {"Buffer::Buffer", "clCreateBuffer"},
      {"Buffer::createSubBuffer", "clCreateSubBuffer", {{"buffer_create_info", BufferRegion}}},
      {"BufferGL::BufferGL", "clCreateFromGLBuffer"},
      {"BufferRenderGL::BufferRenderGL", "clCreateFromGLRenderbuffer"},
      {"Image1D::Image1D", "clCreateImage"},
      {"Image1DArray::Image1DArray", "clCreateImage"},
      {"Image1DBuffer::Image1DBuffer", "clCreateImage", {{"buffer", Parent}}},
      {"Image2D::Image2D", "clCreateImage", {{"sourceBuffer", Parent}, {"sourceImage", Parent}}},
      {"Image2DArray::Image2DArray", "clCreateImage"},
      {"Image3D::Image3D", "clCreateImage"},
      {"ImageGL::ImageGL", "clCreateFromGLTexture"},
      {"Image2DGL::Image2DGL", "clCreateFromGLTexture2D"},
      {"Image3DGL::Image3DGL", "clCreateFromGLTexture3D"},
      {"Pipe::Pipe", "clCreatePipe"},
      {"Memory::getInfo", "clGetMemObjectInfo"},
      {"Memory::setDestructorCallback", "clSetMemObjectDestructorCallback"},
      {"Image::getImageInfo", "clGetImageInfo"},
      {"Sampler::Sampler", "clCreateSampler"},
      {"Sampler::getInfo", "clGetSamplerInfo"},

      {"Program::Program",
       "clCreateProgramWithSource",
       {{"source", Sources},
        {"sources", Sources},
        {"binaries", Binary},
        {"IL", Binary},
        {"build", BuildsNow}}},
      {"Program::build", "clBuildProgram", {{"device", Device}}},
      {"Program::createKernels", "clCreateKernelsInProgram"},
      {"Program::compile", "clCompileProgram"},
      {"Program::getInfo", "clGetProgramInfo"},
      {"Program::getBuildInfo", "clGetProgramBuildInfo"},
      {"Kernel::Kernel", "clCreateKernel"},
      {"Kernel::clone", "clCloneKernel"},
      {"Kernel::getInfo", "clGetKernelInfo"},
      {"Kernel::getArgInfo", "clGetKernelArgInfo"},
      {"Kernel::getWorkGroupInfo", "clGetKernelWorkGroupInfo"},
      {"Kernel::setArg",
       "clSetKernelArg",
       {{"index", ArgumentIndex},
        {"size", ArgumentSize},
        {"value", ArgumentValue},
        {"argPtr", ArgumentValue}}},

      {"UserEvent::UserEvent", "clCreateUserEvent"},
      {"UserEvent::setStatus", "clSetUserEventStatus"},
      {"Event::wait", "clWaitForEvents"},
      {"Event::waitForEvents", "clWaitForEvents"},
      {"::WaitForEvents", "clWaitForEvents"},
      {"Event::setCallback", "clSetEventCallback"},
      {"Event::getInfo", "clGetEventInfo"},
      {"Event::getProfilingInfo", "clGetEventProfilingInfo"},

      {"CommandQueue::CommandQueue", "clCreateCommandQueue"},
      {"CommandQueue::getInfo", "clGetCommandQueueInfo"},
      {"CommandQueue::flush", "clFlush"},
      {"CommandQueue::finish", "clFinish"},
      {"CommandQueue::enqueueReadBuffer", "clEnqueueReadBuffer"},
      {"CommandQueue::enqueueWriteBuffer", "clEnqueueWriteBuffer"},
      {"CommandQueue::enqueueReadBufferRect",
       "clEnqueueReadBufferRect",
       {{"buffer_offset", SourceOrigin},
        {"buffer_row_pitch", SourceRowPitch},
        {"buffer_slice_pitch", SourceSlicePitch},
        {"host_offset", TargetOrigin},
        {"host_row_pitch", TargetRowPitch},
        {"host_slice_pitch", TargetSlicePitch}}},
      {"CommandQueue::enqueueWriteBufferRect",
       "clEnqueueWriteBufferRect",
       {{"buffer_offset", TargetOrigin},
        {"buffer_row_pitch", TargetRowPitch},
        {"buffer_slice_pitch", TargetSlicePitch},
        {"host_offset", SourceOrigin},
        {"host_row_pitch", SourceRowPitch},
        {"host_slice_pitch", SourceSlicePitch}}},
      {"CommandQueue::enqueueFillBuffer", "clEnqueueFillBuffer"},
      {"CommandQueue::enqueueCopyBuffer", "clEnqueueCopyBuffer"},
      {"CommandQueue::enqueueCopyBufferRect", "clEnqueueCopyBufferRect"},
      {"CommandQueue::enqueueReadImage", "clEnqueueReadImage"},
      {"CommandQueue::enqueueWriteImage", "clEnqueueWriteImage"},
      {"CommandQueue::enqueueFillImage", "clEnqueueFillImage"},
      {"CommandQueue::enqueueCopyImage", "clEnqueueCopyImage"},
      {"CommandQueue::enqueueCopyImageToBuffer", "clEnqueueCopyImageToBuffer"},
      {"CommandQueue::enqueueCopyBufferToImage", "clEnqueueCopyBufferToImage"},
      {"CommandQueue::enqueueMapBuffer", "clEnqueueMapBuffer"},
      {"CommandQueue::enqueueMapImage", "clEnqueueMapImage", {{"image", Memory}}},
      {"CommandQueue::enqueueUnmapMemObject", "clEnqueueUnmapMemObject"},
      {"CommandQueue::enqueueMapSVM", "clEnqueueSVMMap"},
      {"CommandQueue::enqueueUnmapSVM", "clEnqueueSVMUnmap"},
      {"CommandQueue::enqueueMemcpySVM",
       "clEnqueueSVMMemcpy",
       {{"dst_ptr", HostTarget}, {"src_ptr", HostSource}}},
      {"CommandQueue::enqueueMigrateMemObjects", "clEnqueueMigrateMemObjects"},
      {"CommandQueue::enqueueNDRangeKernel",
       "clEnqueueNDRangeKernel",
       {{"offset", GlobalOffset}, {"global", GlobalSize}, {"local", LocalSize}}},
      {"CommandQueue::enqueueTask", "clEnqueueTask"},
      {"CommandQueue::enqueueMarker", "clEnqueueMarker"},
      {"CommandQueue::enqueueMarkerWithWaitList", "clEnqueueMarkerWithWaitList"},
      {"CommandQueue::enqueueBarrier", "clEnqueueBarrier"},
      {"CommandQueue::enqueueBarrierWithWaitList", "clEnqueueBarrierWithWaitList"},
      {"CommandQueue::enqueueWaitForEvents", "clEnqueueWaitForEvents"},
      {"CommandQueue::enqueueAcquireGLObjects", "clEnqueueAcquireGLObjects"},
      {"CommandQueue::enqueueReleaseGLObjects", "clEnqueueReleaseGLObjects"},
  };
  return Table;
}

} // namespace

std::optional<Role> Binding::roleOf(llvm::StringRef Parameter) const {
  for (const auto &[Spelled, Plays] : Parameters)
    if (Spelled == Parameter)
      return Plays;
  const Function *Callee = findFunction(Calls);
  for (const auto &[Spelled, Plays] : CommonNames) {
    // The bindings report a status through a pointer, and spell out an image's description.
    const bool Theirs = Plays == StatusOut ||
                        (Plays >= Width && Plays <= SlicePitch && Callee->has(ImageDescription));
    if (Spelled == Parameter && (Callee->has(Plays) || Theirs))
      return Plays;
  }
  return std::nullopt;
}

const Binding *findBinding(llvm::StringRef Class, llvm::StringRef Method) {
  static const llvm::StringMap<const Binding *> ByName = [] {
    llvm::StringMap<const Binding *> Map;
    for (const Binding &B : bindings())
      Map[B.Name] = &B;
    return Map;
  }();
  if (const Binding *Found = ByName.lookup((Class + "::" + Method).str()))
    return Found;
  return Class.empty() ? findBinding("CommandQueue", Method) : nullptr;
}

} // namespace cllint::api
