/// A bug on purpose: .ci/tidy adds it to all that it checks, and fails unless it is reported.
int plantedInSource(bool given)
{
    int value = 1;
    const int* inSource = given ? &value : nullptr;
    return *inSource;
}
