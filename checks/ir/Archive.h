// A compact byte form for plain data. A type takes part by having a `fields(Archive &, Type &)`
// overload that names its members once, for both directions.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"
#include <optional>
#include <string>

namespace cllint::ir {

template <typename T>
concept Sequence = requires(T Items) { Items.resize(size_t{}); };

template <typename Archive, typename A, typename B> void fields(Archive &Each, std::pair<A, B> &P) {
  Each(P.first, P.second);
}

template <typename Archive, typename T> void fields(Archive &Each, std::optional<T> &Maybe) {
  bool Present = Maybe.has_value();
  Each(Present);
  if (Present)
    Each(Maybe ? *Maybe : Maybe.emplace());
}

class Writer {
public:
  template <typename... Types> void operator()(const Types &...Values) { (put(Values), ...); }
  std::string Bytes;

private:
  template <typename T> void put(const T &Value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      uint8_t Encoded[10];
      Bytes.append(Encoded, Encoded + llvm::encodeSLEB128(static_cast<int64_t>(Value), Encoded));
    } else if constexpr (std::is_same_v<T, std::string>) {
      put(Value.size());
      Bytes += Value;
    } else if constexpr (Sequence<T>) {
      put(Value.size());
      for (const typename T::value_type &Item : Value)
        put(Item);
    } else {
      fields(*this, const_cast<T &>(Value));
    }
  }
};

class Reader {
public:
  explicit Reader(llvm::StringRef Bytes) : Left(Bytes) {}
  template <typename... Types> void operator()(Types &...Values) { (get(Values), ...); }
  /// True if all the bytes were read, and none was missing.
  bool isDone() const { return !Broken && Left.empty(); }

private:
  int64_t number() {
    unsigned Size = 0;
    const char *Error = nullptr;
    const int64_t Value = llvm::decodeSLEB128(Left.bytes_begin(), &Size, Left.bytes_end(), &Error);
    Broken |= Error != nullptr;
    Left = Left.substr(Size);
    return Value;
  }

  /// Every item takes a byte at least, which bounds what damaged input can ask for.
  size_t length() {
    const uint64_t Length = number();
    Broken |= Length > Left.size();
    return Broken ? 0 : Length;
  }

  template <typename T> void get(T &Value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      Value = static_cast<T>(number());
    } else if constexpr (std::is_same_v<T, std::string>) {
      const size_t Length = length();
      Value = Left.take_front(Length);
      Left = Left.drop_front(Length);
    } else if constexpr (Sequence<T>) {
      Value.resize(length());
      for (typename T::value_type &Item : Value)
        get(Item);
    } else {
      fields(*this, Value);
    }
  }

  llvm::StringRef Left;
  bool Broken = false;
};

template <typename T> std::string serialize(const T &Value) {
  Writer Out;
  Out(Value);
  return std::move(Out.Bytes);
}

template <typename T> std::optional<T> deserialize(llvm::StringRef Bytes) {
  T Value;
  Reader In(Bytes);
  In(Value);
  return In.isDone() ? std::optional(std::move(Value)) : std::nullopt;
}

} // namespace cllint::ir
