// RUN: %expect unfinished-transfer %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <memory>
#include <numeric>

// Faults.

int readsVector(cl::CommandQueue &Q, cl::Buffer &B) {
  std::vector<int> Out(Count);
  Q.enqueueReadBuffer(B, CL_FALSE, 0, Size, Out.data());
  int First = Out[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is read{{.*}}[opencl-unfinished-transfer]
  Q.finish();
  return First;
}

int accumulates(cl::CommandQueue &Q, cl::Buffer &B) {
  std::vector<int> Out(Count);
  Q.enqueueReadBuffer(B, false, 0, Size, &Out[0]);
  int Sum = std::accumulate(Out.begin(), Out.end(), 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-unfinished-transfer]
  Q.finish();
  return Sum;
}

void vectorDies(cl::CommandQueue &Q, cl::Buffer &B) {
  std::vector<int> In(Count);
  Q.enqueueWriteBuffer(B, CL_FALSE, 0, Size, In.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'In'{{.*}}[opencl-unfinished-transfer]
}

void smartPointerResets(cl::CommandQueue &Q, cl::Buffer &B) {
  auto In = std::make_unique<int[]>(Count);
  Q.enqueueWriteBuffer(B, CL_FALSE, 0, Size, In.get());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'In'{{.*}}[opencl-unfinished-transfer]
  In.reset();
  Q.finish();
}

// Legal look-alikes.

std::vector<int> waitsForEvents(cl::CommandQueue &Q, cl::Buffer &B) {
  std::vector<int> Out(Count);
  std::vector<cl::Event> Events;
  cl::Event Read;
  Q.enqueueReadBuffer(B, CL_FALSE, 0, Size, Out.data(), nullptr, &Read);
  Events.push_back(Read);
  cl::WaitForEvents(Events);
  ++Out[0];
  Q.enqueueReadBuffer(B, CL_FALSE, 0, Size, Out.data(), nullptr, &Events.emplace_back());
  for (cl::Event &E : Events)
    E.wait();
  ++Out[0];
  return Out;
}

struct Drain {
  cl::CommandQueue Q;
  ~Drain() { Q.finish(); }
};

void guardWaits(cl::CommandQueue &Q, cl::Buffer &B) {
  std::vector<int> In(Count);
  Drain Guard{Q};
  Q.enqueueWriteBuffer(B, CL_FALSE, 0, In.size() * sizeof(int), In.data());
}

void movesStorageAway(cl::CommandQueue &Q, cl::Buffer &B, std::vector<std::vector<int>> &Kept) {
  std::vector<int> In(Count);
  Q.enqueueWriteBuffer(B, CL_FALSE, 0, Size, In.data());
  Kept.push_back(std::move(In));
}

void sharesStorage(cl::CommandQueue &Q, cl::Buffer &B, std::shared_ptr<std::vector<int>> &Kept) {
  auto In = std::make_shared<std::vector<int>>(Count);
  Q.enqueueWriteBuffer(B, CL_FALSE, 0, Size, In->data());
  Kept = In;
}

int defaultQueue(cl::Buffer &B) {
  int Out[Count];
  cl::enqueueReadBuffer(B, CL_FALSE, 0, Size, Out);
  cl::CommandQueue::getDefault().finish();
  return Out[0];
}

int finishesAllQueues(std::vector<cl::CommandQueue> &Queues, cl::Buffer &B) {
  std::vector<int> Out(Count);
  Queues[0].enqueueReadBuffer(B, CL_FALSE, 0, Size, Out.data());
  for (auto &Q : Queues)
    Q.finish();
  return Out[0];
}

int copyBlocks(cl::CommandQueue &Q, cl::Buffer &B) {
  std::vector<int> In(Count), Out(Count);
  Q.enqueueWriteBuffer(B, CL_FALSE, 0, Size, In.data());
  cl::copy(Q, B, Out.begin(), Out.end());
  return Out[0];
}

struct Runtime {
  cl::CommandQueue &queue();
};

int queueFromUnseenGetter(Runtime &R, cl::Buffer &B) {
  int Out[Count];
  R.queue().enqueueReadBuffer(B, CL_FALSE, 0, Size, Out);
  R.queue().finish();
  return Out[0];
}

cl_command_queue currentQueue();

int queueFromUnseenFunction(cl_mem B) {
  int Out[Count];
  clEnqueueReadBuffer(currentQueue(), B, CL_FALSE, 0, Size, Out, 0, NULL, NULL);
  clFinish(currentQueue());
  return Out[0];
}

int rawEventsInVector(cl_mem B, int N) {
  std::vector<int> Out(N);
  std::vector<cl_event> Events;
  for (int I = 0; I < N; ++I) {
    cl_event E;
    clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, sizeof(int), &Out[I], 0, nullptr, &E);
    Events.push_back(E);
  }
  if (!Events.empty())
    clWaitForEvents(Events.size(), Events.data());
  return Out[0];
}

void swapsVectors(cl::CommandQueue &Q, cl::Buffer &B, int N) {
  std::vector<int> Front(Count), Back(Count);
  for (int I = 0; I < N; ++I) {
    Q.enqueueWriteBuffer(B, CL_FALSE, 0, Size, Front.data());
    Front.swap(Back);
    Front[0] = I;
    Q.finish();
  }
}
