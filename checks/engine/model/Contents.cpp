// What memory objects hold: whether it is defined, and how it compares with the host's memory.
#include "engine/model/Model.h"

#include "engine/Check.h"

namespace cllint::engine {

using api::Role;

namespace {

/// Three coordinates as one number.
Value pack(Values &V, const std::array<Value, 3> &Parts) {
  Value Packed = V.constant(0);
  for (const Value Each : Parts)
    Packed = V.add(Each, V.compute(ir::Operator::Multiply, Packed, V.constant(1 << 20), {}));
  return Packed;
}

} // namespace

void Model::forgetContents(const Object &O) {
  erase(O.whole().Id, {Fact::Undefined, Fact::HostChanged, Fact::DeviceChanged, Fact::Mirror,
                       Fact::SourceChanged});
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

/// The size of what a call creates or transfers, in a form that can be compared.
Value Model::extent(const Call &C) {
  const bool IsImage =
      C.has(Role::ImageRegion) || C.has(Role::Width) || C.has(Role::ImageDescription);
  return IsImage ? pack(V, dimensions(C)) : C[Role::Size];
}

void Model::deviceAccess(const DeviceAccess &Access) {
  Report.raise([&](const Check &Each) { Each.onDeviceAccess(Access, *this, Report); });
  const Object &Whole = Access.Memory.whole();
  ++Objects.at(Access.Memory.Id).Uses;
  M.setFact(Whole.Id, Fact::HostChanged, Absent);
  if (Access.Argument || Access.MayWrite)
    M.setFact(Whole.Id, Fact::SourceChanged, Absent);
  if (!Access.MayWrite)
    return;
  erase(Whole.Id, {Fact::Undefined, Fact::Mirror});
  if (!Whole.Storage)
    return;
  Host.overwrite(Whole.Storage, M.pick(Whole.Size));
  if (Access.Writes && !Access.Memory.Parent) {
    set(Whole.Id, Fact::DeviceChanged, Access.By.Where);
    Stores[{Whole.Id, Access.By.Where}] = Access.statement();
  }
}

void Model::transfer(const Call &C) {
  M.cases([&] { spreadByTransfer(C); });
  for (const Role Side : {Role::Source, Role::Target}) {
    M.cases([&] {
      const Object *Buffer = C.has(Side) ? object(C[Side]) : nullptr;
      if (!Buffer)
        return;
      const bool Reads = Side == Role::Source;
      const Role HostSide = Reads ? Role::HostTarget : Role::HostSource;
      const bool InStep = C.has(HostSide) && isOwnStorage(C, HostSide);
      const Value Earlier = M.pick(M.fact(Buffer->Id, Fact::Mirror, V.baseOf(M.pick(C[HostSide]))));
      if (InStep)
        forgetContents(*Buffer);
      const std::string Name = quoted(C.spelling(Side), "the buffer");
      const Role Start = !Reads && C.has(Role::TargetOffset) ? Role::TargetOffset : Role::Offset;
      use(C, {Use::Transfer, C.Queued, Buffer, C.has(Role::Size) ? M.pick(C[Start]) : Unknown,
              M.pick(C[Role::Size]), Reads, !Reads, Name});
      deviceAccess({C, *Buffer, Reads, !Reads, std::nullopt, Name});
      // What the host may have sent under another name, it does not expect to get there by itself.
      if (!Reads && C.has(HostSide) && (!isHostData(C[HostSide]) || mappingAt(C[HostSide])))
        excuseChanges(Objects.at(Buffer->whole().Id));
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
  const bool Comparable =
      Base && V.isTerm(Size) && !Buffer.Parent &&
      (!Buffer.Storage || (isHostData(Buffer.Storage) && FromDevice && !svmAt(Buffer.Storage))) &&
      !SharedWithDevice.contains(Base) && !Host.region(Base).Lent && !Garbage.contains(Base) &&
      !(mappingAt(Address) && !mappingAt(Address)->MadeAt);
  const auto Origin = [&](int64_t Index) {
    return entry(C[Role::ImageOrigin], Index, {ir::Type::Unsigned});
  };
  const Mirror New{Address,
                   Creates ? V.constant(0)
                           : M.pick(C.has(Role::ImageOrigin)
                                        ? pack(V, {Origin(0), Origin(1), Origin(2)})
                                        : C[Role::Offset]),
                   Size,
                   M.pick(C[Role::Queue]),
                   Comparable ? Host.writes(Address, M.pick(C[Role::Size])) : 0,
                   Host.ForeignWrites,
                   Launches,
                   Buffer.Uses,
                   C.Where,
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
    Tally.Repeats |= Tally.First != C.Id;
    (Tally.First == C.Id ? Tally.FirstNeeded : Tally.LaterNeeded) |= !Needless;
    Tally.BackToBack |= Needless && Buffer.Uses <= Old->Uses + 1 &&
                        Report.position(Old->Latest) == Report.position(C.Where);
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
    Old->Latest = C.Where;
    Old->Uses = New.Uses;
    Old->Writes = New.Writes;
    Old->ForeignWrites = New.ForeignWrites;
    M.setFact(Buffer.Id, Fact::Mirror, Earlier, Base);
  } else if (Comparable) {
    set(Buffer.Id, Fact::Mirror, Mirrors.size(), Base);
    Mirrors.push_back(New);
  }
}

} // namespace cllint::engine
