#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

// What a name suggests. Roles come from the flow of data, and these only settle what that leaves open.

namespace dtlab::code {

/// The last name in a path, in lower case and without underscores: "deltatime" for Time.delta_time.
std::string bareName(const std::string& path);

bool isOneOf(const std::string& word, std::initializer_list<std::string_view> words);
/// Whether its bareName() is one of these.
bool namesAny(const std::string& path, std::initializer_list<std::string_view> names);

/// As xPrev and last_dt do.
bool soundsEarlier(const std::string& path);
bool soundsLikeStep(const std::string& path);
/// As dt2 and TIMESTEP_SQ do.
bool soundsLikeSquaredStep(const std::string& path);
bool soundsLikeFrameRate(const std::string& path);
bool soundsLikeTime(const std::string& path);
bool soundsLikePosition(const std::string& path);
bool soundsLikeForce(const std::string& path);
/// Of a function, such as computeForces.
bool soundsLikeItSetsForces(const std::string& path);
/// Of a function that only prints, draws or records.
bool soundsLikeOutput(const std::string& path);

} // namespace dtlab::code
