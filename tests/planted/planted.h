#pragma once

/// A bug on purpose: .ci/tidy adds it to all that it checks, and fails unless it is reported.
inline int plantedInHeader(bool given)
{
    int value = 1;
    const int* pointer = given ? &value : nullptr;
    return *pointer;
}
