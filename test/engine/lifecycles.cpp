// RUN: %expect all %s
// A class with no caller is driven from its constructor, through its methods, to its destructor.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <cstring>

static cl::Kernel twice(const cl::Context &Context) {
  return {cl::Program(Context, "kernel void k(global int *V, int By) { V[0] *= By; }", true), "k"};
}

struct Device {
  cl::Context Context;
  cl::CommandQueue Queue;
};

class KnowsItsKernel : Device {
  cl::Kernel K;

public:
  explicit KnowsItsKernel(const Device &On) : Device(On), K(twice(Context)) {}
  void setFactor(int By) { K.setArg(1, By); }
  void setBias(int By) {
    K.setArg(2, By);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-kernel-signature]
    // CHECK: note: on a call of 'KnowsItsKernel::setBias', after the constructor
  }
};

class SizedByMembers : Device {
  size_t Width, Height;
  cl::Buffer B;

public:
  SizedByMembers(const Device &On, size_t W, size_t H)
      : Device(On), Width(W), Height(H), B(Context, CL_MEM_READ_WRITE, Width * Height) {}
  void putBytes(const char *From) { Queue.enqueueWriteBuffer(B, CL_TRUE, 0, Width * Height, From); }
  void putWords(const int *From) {
    Queue.enqueueWriteBuffer(B, CL_TRUE, 0, Width * Height * sizeof(int), From);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-transfer-size]
  }
};

class MapsOnce : Device {
  cl::Kernel K;
  cl::Buffer B;
  void *View;

public:
  explicit MapsOnce(const Device &On)
      : Device(On), K(twice(Context)), B(Context, CL_MEM_READ_WRITE, 4),
        View(Queue.enqueueMapBuffer(B, CL_TRUE, CL_MAP_WRITE, 0, 4)) {}
  void process(const int *Frame) {
    std::memcpy(View, Frame, 4);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
    Queue.enqueueUnmapMemObject(B, View);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-double-unmap]
    // CHECK: note: on the second call of 'MapsOnce::process', after the constructor
    K.setArg(0, B);
    K.setArg(1, 2);
    Queue.enqueueTask(K);
  }
};

class NeverSetsFactor : Device {
  cl::Kernel K;

public:
  explicit NeverSetsFactor(const Device &On) : Device(On), K(twice(Context)) {}
  void bind(const cl::Buffer &B) { K.setArg(0, B); }
  void run() {
    Queue.enqueueTask(K);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-kernel-arg-unset]
  }
};

class BindsOnce : Device {
  cl::Kernel K;
  cl::Buffer B;

public:
  explicit BindsOnce(const Device &On)
      : Device(On), K(twice(Context)), B(Context, CL_MEM_READ_WRITE, 4) {
    K.setArg(0, B);
    K.setArg(1, 2);
  }
  void resize(size_t Bytes) { B = cl::Buffer(Context, CL_MEM_READ_WRITE, Bytes); }
  void run() {
    Queue.enqueueTask(K);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-stale-kernel-arg]
    // CHECK: note: on a call of 'BindsOnce::run', after the constructor and 'BindsOnce::resize'
  }
};

class CopiesEachFrame : Device {
  cl::Kernel K;
  cl::Buffer B;

public:
  explicit CopiesEachFrame(const Device &On) : Device(On), K(twice(Context)) {}
  void process(int *Frame) {
    B = cl::Buffer(Context, CL_MEM_COPY_HOST_PTR, sizeof *Frame, Frame);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-repeated-copy-host-ptr]
    K.setArg(0, B);
    K.setArg(1, 2);
    Queue.enqueueTask(K);
  }
};

struct Stage {
  virtual void load(cl_program From) = 0;
  virtual void start(cl_program From) = 0;
};

class Overwrites : Stage {
  cl_kernel Preset = nullptr, Fixed = nullptr;

public:
  ~Overwrites();
  void load(cl_program From) override {
    Preset = clCreateKernel(From, "preset", nullptr);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  }
  void start(cl_program From) override { Fixed = clCreateKernel(From, "fixed", nullptr); }
};
Overwrites::~Overwrites() {
  clReleaseKernel(Preset);
  clReleaseKernel(Fixed);
}
Stage *makeStage() { return (Stage *)new Overwrites; }

// Only `load` is called again on one object.
void followPresets(Stage &One, Stage **All, cl_program *Programs, int Count) {
  for (int I = 0; I < Count; ++I) {
    One.load(Programs[I]);
    All[I]->start(Programs[I]);
  }
}

// Legal look-alikes. What goes wrong in some orders of these calls is the caller's to avoid.

class HasProtocol : Device {
  cl::Kernel K;
  cl::Buffer B;
  void *View;

public:
  explicit HasProtocol(const Device &On)
      : Device(On), K(twice(Context)), B(Context, CL_MEM_READ_WRITE, 4) {
    begin();
  }
  void begin() { View = Queue.enqueueMapBuffer(B, CL_TRUE, CL_MAP_WRITE, 0, 4); }
  void put(int Value) { *static_cast<int *>(View) = Value; }
  void end() { Queue.enqueueUnmapMemObject(B, View); }
  void setFactor(int By) { K.setArg(1, By); }
  void run() {
    K.setArg(0, B);
    Queue.enqueueTask(K);
  }
};

class LendsItsKernel : Device {
  cl::Kernel K;

public:
  explicit LendsItsKernel(const Device &On) : Device(On), K(twice(Context)) {}
  cl::Kernel &kernel();
  void run() { Queue.enqueueTask(K); }
};
cl::Kernel &LendsItsKernel::kernel() { return K; }

class HasTwoSetUps : Device {
  cl::Buffer B;

public:
  explicit HasTwoSetUps(const Device &On) : Device(On) {}
  void makeLarge() { B = cl::Buffer(Context, CL_MEM_READ_WRITE, 1024); }
  void makeSmall() { B = cl::Buffer(Context, CL_MEM_READ_WRITE, 16); }
  void putLarge(const char *From) { Queue.enqueueWriteBuffer(B, CL_TRUE, 0, 1024, From); }
};

class HasModes : Device {
  cl::Buffer B;

public:
  HasModes(const Device &On, bool IsLarge) : Device(On) {
    if (IsLarge)
      B = cl::Buffer(Context, CL_MEM_READ_WRITE, 1024);
    else
      B = cl::Buffer(Context, CL_MEM_READ_WRITE, 16);
  }
  void putLarge(const char *From) { Queue.enqueueWriteBuffer(B, CL_TRUE, 0, 1024, From); }
};
