#include "tests/core/allocations.h"

namespace {

thread_local std::size_t allocations = 0;

} // namespace

// The names below belong to the C library and the sanitizer.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming,
// readability-inconsistent-declaration-parameter-name)
#ifdef __SANITIZE_ADDRESS__
extern "C" void __sanitizer_malloc_hook(const volatile void* /*block*/, std::size_t /*size*/)
{
    ++allocations;
}
#elif defined(__GLIBC__)
extern "C" void* __libc_malloc(std::size_t size);

extern "C" void* malloc(std::size_t size) noexcept
{
    ++allocations;
    return __libc_malloc(size);
}
#endif
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming,
// readability-inconsistent-declaration-parameter-name)

std::size_t dtlab::allocationCount()
{
    return allocations;
}
