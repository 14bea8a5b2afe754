#pragma once

// Marks an inner loop: all that it calls is compiled into it. Left alone, compilers give up on
// inlining Eigen's many small functions. AddressSanitizer's checks would make such a function
// so large that it takes many minutes to compile.
#if defined(__GNUC__) && !defined(__SANITIZE_ADDRESS__)
#define DTLAB_HOT [[gnu::flatten]]
#else
#define DTLAB_HOT
#endif
