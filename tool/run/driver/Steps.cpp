// Host work in a queue's order: a native kernel, or on a device that has none, a callback.
#include "driver/Driver.h"

#include <memory>

namespace run {
namespace {

using Step = std::function<void()>;

struct KernelArguments {
  Step *Work;
};

void runAsKernel(void *Arguments) {
  const std::unique_ptr<Step> Work(static_cast<KernelArguments *>(Arguments)->Work);
  (*Work)();
}

struct Callback {
  Step Work;
  cl_event Done;
};

void runAsCallback(cl_event, cl_int Outcome, void *Data) {
  const std::unique_ptr<Callback> Due(static_cast<Callback *>(Data));
  if (Outcome == CL_COMPLETE)
    Due->Work();
  Driver.clSetUserEventStatus(Due->Done, Outcome);
  Driver.clReleaseEvent(Due->Done);
}

/// One marker starts the work, and a second waits for the user event that ends it.
cl_int enqueueCallback(cl_command_queue Queue, cl_uint WaitCount, const cl_event *WaitList,
                       cl_event *Event, Step Work) {
  cl_int Status = CL_SUCCESS;
  auto *Context = ask<cl_context>(Driver.clGetCommandQueueInfo, Queue, CL_QUEUE_CONTEXT);
  cl_event Done = Driver.clCreateUserEvent(Context, &Status), Ready = nullptr;
  if (!Done)
    return Status;
  // With no list, a marker would wait for everything on an out-of-order queue.
  const bool Waits = WaitCount || WaitList || isInOrder(Queue);
  if (Waits)
    Status = Driver.clEnqueueMarkerWithWaitList(Queue, WaitCount, WaitList, &Ready);
  if (Status == CL_SUCCESS)
    Status = Driver.clEnqueueMarkerWithWaitList(Queue, 1, &Done, Event);
  auto *Due = new Callback{std::move(Work), Done};
  if (Status != CL_SUCCESS || !Waits)
    runAsCallback(nullptr, Status, Due);
  else
    Driver.clSetEventCallback(Ready, CL_COMPLETE, runAsCallback, Due);
  if (Ready)
    Driver.clReleaseEvent(Ready);
  return Status;
}

} // namespace

cl_int enqueueStep(cl_command_queue Queue, cl_uint WaitCount, const cl_event *WaitList,
                   cl_event *Event, Step Work) {
  auto *Device = ask<cl_device_id>(Driver.clGetCommandQueueInfo, Queue, CL_QUEUE_DEVICE);
  if (Device && !(ask<cl_device_exec_capabilities>(Driver.clGetDeviceInfo, Device,
                                                   CL_DEVICE_EXECUTION_CAPABILITIES) &
                  CL_EXEC_NATIVE_KERNEL))
    return enqueueCallback(Queue, WaitCount, WaitList, Event, std::move(Work));
  KernelArguments Arguments{new Step(std::move(Work))};
  const cl_int Status =
      Driver.clEnqueueNativeKernel(Queue, runAsKernel, &Arguments, sizeof(Arguments), 0, nullptr,
                                   nullptr, WaitCount, WaitList, Event);
  if (Status != CL_SUCCESS)
    delete Arguments.Work;
  return Status;
}

} // namespace run
