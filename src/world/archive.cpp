#include "world/archive.hpp"

#include <algorithm>
#include <bit>

#include "math/check.hpp"

namespace arcstep {
namespace {

constexpr std::byte format_version{1};
constexpr std::size_t checksum_size = 8;

}  // namespace

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t hash) {
  for (const std::byte byte : bytes) hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001b3;
  return hash;
}

Result<Archive> Archive::open(std::span<const std::byte> bytes, std::string_view tag, const char* field) {
  const auto refused = [field](const char* problem) { return refusal(field, problem, ErrorCode::bad_data); };
  if (bytes.empty()) return refused("is empty");
  const std::size_t known = std::min(bytes.size(), tag.size());
  if (!std::ranges::equal(bytes.first(known), std::as_bytes(std::span(tag)).first(known))) {
    return refused("is some other kind of data: it does not begin as it should");
  }
  if (bytes.size() < tag.size() + 1 + checksum_size) return refused("is cut short");
  if (bytes[tag.size()] > format_version) return refused("is from a newer version of arcstep: update to read it");

  const std::span<const std::byte> summed = bytes.first(bytes.size() - checksum_size);
  std::uint64_t checksum = 0;
  for (std::size_t i = 0; i < checksum_size; ++i)
    checksum |= std::to_integer<std::uint64_t>(bytes[summed.size() + i]) << (8 * i);
  if (checksum != hash_bytes(summed) || bytes[tag.size()] != format_version) {
    return refused("is damaged or cut short: its checksum does not match");
  }
  Archive archive;
  archive.reads_ = true;
  archive.input_ = summed.subspan(tag.size() + 1);
  return archive;
}

std::vector<std::byte> Archive::sealed(std::string_view tag) const {
  std::vector<std::byte> bytes(tag.size() + 1 + output_.size() + checksum_size);
  auto next = std::ranges::copy(std::as_bytes(std::span(tag)), bytes.begin()).out;
  *next++ = format_version;
  next = std::ranges::copy(output_, next).out;
  const std::uint64_t checksum = hash_bytes({bytes.begin(), next});
  for (std::size_t i = 0; i < checksum_size; ++i) *next++ = static_cast<std::byte>(checksum >> (8 * i));
  return bytes;
}

void Archive::drain_into(std::uint64_t& hash) {
  hash = hash_bytes(output_, hash);
  output_.clear();
}

void Archive::byte(std::uint8_t& value) {
  if (!reads_) return output_.push_back(std::byte{value});
  require(!input_.empty());
  value = ok_ ? std::to_integer<std::uint8_t>(input_.front()) : 0;
  if (ok_) input_ = input_.subspan(1);
}

void Archive::operator()(std::uint64_t& value) {
  std::uint64_t read = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const std::uint64_t left = value >> shift;
    auto part = static_cast<std::uint8_t>(left > 0x7f ? left | 0x80 : left);
    byte(part);
    read |= std::uint64_t{part & 0x7fU} << shift;
    if (part < 0x80) break;
  }
  value = read;
}

std::size_t Archive::below(std::size_t value, std::size_t bound) {
  std::uint64_t wide = value;
  (*this)(wide);
  require(wide < bound || wide == 0);
  return ok_ ? static_cast<std::size_t>(wide) : 0;
}

void Archive::operator()(std::uint32_t& value) {
  std::uint64_t wide = value;
  (*this)(wide);
  require(wide <= UINT32_MAX);
  value = static_cast<std::uint32_t>(wide);
}

void Archive::operator()(double& value) {
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const std::size_t size = below(static_cast<std::size_t>(8 - std::countr_zero(bits) / 8), 9);
  std::uint64_t read = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t shift = 56 - 8 * i;
    auto part = static_cast<std::uint8_t>(bits >> shift);
    byte(part);
    read |= std::uint64_t{part} << shift;
  }
  value = std::bit_cast<double>(read);
}

void Archive::operator()(Vec3& value) {
  for (double* part : {&value.x, &value.y, &value.z}) (*this)(*part);
}

void Archive::operator()(Quat& value) {
  for (double* part : {&value.x, &value.y, &value.z, &value.w}) (*this)(*part);
}

}  // namespace arcstep
