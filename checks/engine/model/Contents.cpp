// What memory objects hold: whether it is defined, and how it compares with the host's memory.
#include "engine/model/Model.h"

#include "engine/Check.h"

namespace cllint::engine {

using api::Role;

namespace {

constexpr ir::Type Coordinate{ir::Type::Unsigned};

Value pack(Values &V, Value X, Value Y, Value Z) {
  const auto Shifted = [&](Value Each) {
    return V.compute(ir::Operator::Multiply, Each, V.constant(1 << 20), {});
  };
  return V.add(X, Shifted(V.add(Y, Shifted(Z))));
}

} // namespace

void Model::forgetContents(const Object &O) {
  const Object &Whole = O.whole();
  for (const Fact Which : {Fact::Undefined, Fact::HostChanged, Fact::DeviceChanged, Fact::Mirror})
    M.setFact(Whole.Id, Which, Absent);
}

/// True for a read into, or a write from, the matching part of a USE_HOST_PTR object's storage,
/// which is how the two copies are brought into step without a map.
bool Model::isOwnStorage(const Call &C, Role HostSide) const {
  if (HostSide != Role::HostSource && HostSide != Role::HostTarget)
    return false;
  const Object *Buffer = object(C[HostSide == Role::HostSource ? Role::Target : Role::Source]);
  if (!Buffer || !Buffer->Storage)
    return false;
  const Value At = distance(Buffer->Storage, C[HostSide]);
  return At != Unknown && !areDifferent(At, C[Role::Offset]);
}

/// Three coordinates as one number.
Value Model::packed(Value Triple) {
  const auto At = [&](int64_t Index) {
    return Host.load(V.add(M.pick(Triple), 8 * Index), Coordinate);
  };
  return pack(V, At(0), At(1), At(2));
}

/// The size of what a call creates or transfers, in a form that can be compared.
Value Model::extent(const Call &C) {
  if (C.has(Role::ImageRegion))
    return packed(C[Role::ImageRegion]);
  // A dimension that an image does not have is 0 or 1 at its creation, and 1 in a region.
  const auto Dimension = [&](Role Given, int64_t InDescription) {
    Value Length = C.has(Given) ? C[Given] : V.constant(1);
    if (C.has(Role::ImageDescription))
      Length = Host.load(V.add(M.pick(C[Role::ImageDescription]), InDescription), Coordinate);
    return constant(Length) == 0 ? V.constant(1) : Length;
  };
  if (C.has(Role::Width) || C.has(Role::ImageDescription))
    return pack(V, Dimension(Role::Width, 8), Dimension(Role::Height, 16),
                Dimension(Role::Depth, 24));
  return C[Role::Size];
}

void Model::deviceAccess(const DeviceAccess &Access) {
  Report.raise([&](const Check &Each) { Each.onDeviceAccess(Access, *this, Report); });
  const Object &Whole = Access.Memory.whole();
  ++Objects.at(Access.Memory.Id).Uses;
  set(Access.Memory.Id, Fact::LastCommand, Access.By.Id);
  M.setFact(Whole.Id, Fact::HostChanged, Absent);
  if (Access.Reads && !Access.Writes)
    return;
  M.setFact(Whole.Id, Fact::Undefined, Absent);
  M.setFact(Whole.Id, Fact::Mirror, Absent);
  if (!Whole.Storage)
    return;
  Host.overwrite(Whole.Storage, M.pick(Whole.Size));
  if (Access.Writes && !Access.Memory.Parent)
    set(Whole.Id, Fact::DeviceChanged, Access.By.Where);
}

void Model::transfer(const Call &C) {
  for (const Role Side : {Role::Source, Role::Target}) {
    M.cases([&] {
      const Object *Buffer = C.has(Side) ? object(C[Side]) : nullptr;
      if (!Buffer)
        return;
      const bool Reads = Side == Role::Source;
      const Role HostSide = Reads ? Role::HostTarget : Role::HostSource;
      const bool InStep = C.has(HostSide) && isOwnStorage(C, HostSide);
      const Value Earlier = M.pick(M.fact(Buffer->Id, Fact::Mirror));
      if (InStep)
        forgetContents(*Buffer);
      deviceAccess(
          {C, *Buffer, Reads, !Reads, std::nullopt, quoted(C.spelling(Side), "the buffer")});
      if (InStep)
        forgetContents(*Buffer);
      else if (C.has(HostSide))
        mirror(C, *Buffer, HostSide, Earlier);
    });
  }
}

/// Records that the call makes the buffer and host memory equal, and tallies whether they were.
void Model::mirror(const Call &C, const Object &Buffer, Role HostSide, Value Earlier) {
  const Value Address = M.pick(C[HostSide]), Size = M.pick(extent(C));
  const Sym Base = V.baseOf(Address);
  const bool Creates = HostSide == Role::HostPointer, FromDevice = HostSide == Role::HostTarget;
  const bool Comparable = Base && V.isTerm(Size) && !Buffer.Parent && !Buffer.Storage &&
                          !SharedWithDevice.contains(Base) && !Host.region(Base).Watched;
  const Mirror New{
      Address,
      Creates ? V.constant(0)
              : M.pick(C.has(Role::ImageOrigin) ? packed(C[Role::ImageOrigin]) : C[Role::Offset]),
      Size,
      M.pick(C[Role::Queue]),
      Comparable ? Host.region(Base).Writes : 0,
      Host.ForeignWrites,
      Launches,
      Buffer.Uses,
      C.Where,
      FromDevice,
      Creates};
  Mirror *Old = V.asConstant(Earlier) ? &Mirrors[*V.asConstant(Earlier)] : nullptr;
  // A read has itself been counted as a write to the host. Reading back what was just sent is
  // left alone: it is how programs test a device.
  const uint64_t Own = FromDevice, OwnForeign = FromDevice && !V.symbol(Base).isPlace();
  const bool Needless = Comparable && Old && Old->Address == Address && Old->Size == Size &&
                        Old->Offset == New.Offset && V.isTerm(New.Offset) &&
                        (Old->ByCreation || Old->Queue == New.Queue) &&
                        (Old->FromDevice || !FromDevice) && Old->Writes + Own == New.Writes &&
                        Old->ForeignWrites + OwnForeign == New.ForeignWrites &&
                        (Old->Launches == Launches || Buffer.Flags.has(api::mem::ReadOnly));
  if (!Creates) {
    TransferTally &Tally = Transfers[C.Where];
    Tally.First = Tally.First ? Tally.First : C.Id;
    (Tally.First == C.Id ? Tally.FirstNeeded : Tally.LaterNeeded) |= !Needless;
    Tally.BackToBack |= Needless && Tally.First != C.Id && Buffer.Uses <= Old->Uses + 1;
    if (Needless && !Tally.Event && !Report.Muted)
      Tally.Event = {C.Where,
                     Old->At,
                     !FromDevice,
                     false,
                     false,
                     C.has(Role::EventOut) && !isZero(C[Role::EventOut]),
                     Old->ByCreation,
                     quoted(C.spelling(FromDevice ? Role::Source : Role::Target), "the buffer"),
                     quoted(C.spelling(HostSide), "the host memory")};
  }
  // The old record stays in use, so that a loop's state does not change from round to round.
  if (Needless) {
    Old->Uses = New.Uses;
    Old->Writes = New.Writes;
    Old->ForeignWrites = New.ForeignWrites;
    M.setFact(Buffer.Id, Fact::Mirror, Earlier);
  } else if (Comparable) {
    set(Buffer.Id, Fact::Mirror, Mirrors.size());
    Mirrors.push_back(New);
  }
}

} // namespace cllint::engine
