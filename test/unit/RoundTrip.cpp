// Any module comes back from its bytes as it was, and no damaged bytes crash the reader.
#include "Random.h"
#include "ir/Archived.h"

using namespace cllint;
using namespace cllint::ir;
using test::Random;

namespace {

constexpr uint64_t Seeds = 300;

/// Names every member itself, so that one that Fields.h forgets is noticed.
class Maker {
public:
  explicit Maker(Random &R) : R(R) {}

  Module module() {
    return {id(),
            some<std::vector<std::string>>([&] { return bytes(); }),
            some<std::vector<Function>>([&] { return function(); }),
            some<std::vector<Global>>([&] { return global(); }),
            some<std::vector<Class>>([&] { return Class{id(), {{id(), id()}}}; }),
            {{id(), {id()}}},
            some<std::vector<Literal>>([&] { return Literal{id(), flag(), {{id(), location()}}}; }),
            {{upTo(WrittenCall::Initializer), id(), location(), location()}},
            {id()},
            {{location(), id()}},
            {id()},
            {}};
  }

private:
  template <typename List> List some(const auto &Make) {
    List Items;
    for (size_t Count = R.below(4); Count--;)
      Items.push_back(Make());
    return Items;
  }
  template <typename Enum> Enum upTo(Enum Last) {
    return static_cast<Enum>(R.below(static_cast<size_t>(Last) + 1));
  }
  uint32_t id() { return R.number(); }
  bool flag() { return R.below(2); }
  std::string bytes() {
    return some<std::string>([&] { return static_cast<char>(R.number()); });
  }
  Location location() { return {id(), id(), id(), id()}; }
  Type type() {
    return {upTo(Type::Handle), upTo(api::ObjectKind::Event), upTo<uint8_t>(8), upTo<uint8_t>(128)};
  }
  Operand operand() { return {upTo(Operand::Class), id(), R.number()}; }

  Argument argument() {
    return {upTo(api::Role::UserData),
            upTo(Argument::Unscaled),
            flag(),
            flag(),
            upTo(Argument::Stays),
            type(),
            R.number(),
            id(),
            id(),
            id(),
            {id()}};
  }
  Instruction instruction() {
    return {upTo(Opcode::Done),
            upTo(Operator::Opaque),
            upTo(Origin::Lookalike),
            flag(),
            type(),
            id(),
            id(),
            id(),
            static_cast<uint16_t>(id()),
            static_cast<uint8_t>(id()),
            upTo(TextStep::Key),
            static_cast<int32_t>(R.number()),
            id(),
            R.number(),
            location(),
            {operand(), operand()},
            some<std::vector<Argument>>([&] { return argument(); }),
            {{upTo(Rewrite::StoreStatus), location(), id(), id(), id()}}};
  }
  Block block() {
    return {some<std::vector<Instruction>>([&] { return instruction(); }),
            upTo(Block::Unwinds),
            upTo(Block::Stop),
            operand(),
            {id()},
            location()};
  }
  Function function() {
    return {id(),
            id(),
            upTo(Linkage::Inline),
            upTo(Function::Harmless),
            flag(),
            flag(),
            flag(),
            flag() ? Function::Instance : Function::TrialInstance,
            upTo(Function::Copier),
            static_cast<uint8_t>(flag() ? 4 : 8),
            location(),
            location(),
            location(),
            id(),
            id(),
            id(),
            id(),
            {id(), id()},
            {{id(), operand(), R.number(), upTo(api::ObjectKind::Event)}},
            {{id(), type(), R.number(), {{R.number(), id()}}, id()}},
            some<std::vector<Block>>([&] { return block(); })};
  }
  Global global() {
    return {id(),
            id(),
            upTo(Linkage::Inline),
            flag(),
            flag(),
            flag(),
            R.number(),
            location(),
            location(),
            {{R.number(), type(), operand()}}};
  }

  Random &R;
};

} // namespace

int main() {
  for (uint64_t Seed = 0; Seed < Seeds; ++Seed) {
    Random R(Seed);
    const Module Made = Maker(R).module();
    std::string Bytes = serialize(Made);
    R.require(deserialize<Module>(Bytes) == Made, "the module comes back as it was");
    R.require(!deserialize<Module>(Bytes.substr(0, R.below(Bytes.size()))),
              "bytes that are cut short are refused");
    R.require(!deserialize<Module>(Bytes + '\0'), "bytes with more after them are refused");
    Bytes[R.below(Bytes.size())] = static_cast<char>(R.number());
    const std::optional<Module> Damaged = deserialize<Module>(Bytes);
    R.require(!Damaged || deserialize<Module>(serialize(*Damaged)) == Damaged,
              "damaged bytes give some whole module, or none");
  }
  llvm::outs() << Seeds << " modules\n";
}
