#include "core/language/program.h"

#include <algorithm>

namespace dtlab {

bool Program::dependsOn(int firstInput, int count, int firstOutput) const
{
    std::vector<bool> affected(registers.size());
    std::fill_n(affected.begin() + firstInput, count, true);
    for (const Instruction& instruction : instructions)
        affected[instruction.result] = affected[instruction.a] || affected[instruction.b];
    return std::any_of(outputs.begin() + firstOutput, outputs.end(),
                       [&](int index) { return affected[index]; });
}

} // namespace dtlab
