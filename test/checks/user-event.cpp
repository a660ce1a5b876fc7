// RUN: %expect user-event %s

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <thread>

// Faults.

void waitsForItself(cl::Context &C) {
  cl::UserEvent Gate(C);
  Gate.wait();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this call waits for the user event 'Gate', which nothing has completed, so it never returns{{.*}}[opencl-user-event]
}

void setTwice(cl::Context &C) {
  cl::UserEvent Gate(C);
  Gate.setStatus(CL_COMPLETE);
  Gate.setStatus(CL_COMPLETE);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'Gate' is set a second time, which is an error{{.*}}[opencl-user-event]
}

// Legal look-alikes.

void opensInThread(cl::Context &C) {
  cl::UserEvent Gate(C);
  std::thread Worker([&] { Gate.setStatus(CL_COMPLETE); });
  Gate.wait();
  Worker.join();
}

void opensCopyInThread(cl::Context &C) {
  cl::UserEvent Gate(C);
  std::thread Worker([Gate]() mutable { Gate.setStatus(CL_COMPLETE); });
  Gate.wait();
  Worker.join();
}
