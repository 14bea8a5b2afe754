#pragma once

#include <string>
#include <vector>

// What the system hands over as a command line, made fit to be read.

namespace dtlab {

/// Without the program's own name, and all in UTF-8.
std::vector<std::string> wordsOf(int argc, char** argv);

/// Puts the files that match in the place of each name with * or ? in it, as shells on Windows do not. A name
/// that is a file's own, or that matches none, stays.
std::vector<std::string> withWildcardsExpanded(const std::vector<std::string>& names);

/// Splits at commas, but for those in the name of a file.
std::vector<std::string> itemsOfList(const std::string& text);

/// Whether there is a file or folder by this name from the command line.
bool isExistingPath(const std::string& name);

} // namespace dtlab
