#pragma once

#include "core/code/roles.h"

namespace dtlab::code {

/// Every way to give out the roles that the flow of data allows, the fittest first. `stepIsNamed` if the user
/// has said which value is dt.
std::vector<Roles> possibleRoles(const Flow& flow, const std::vector<Carried>& carried, bool stepIsNamed);

} // namespace dtlab::code
