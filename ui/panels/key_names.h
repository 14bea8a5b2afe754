#pragma once

#include <QString>

#include <string>
#include <vector>

// What the keys of a scene file are called in the window.

namespace dtlab {

struct KeyName {
    QString name;
    QString unit;
};

KeyName nameOfKey(const std::string& key);
/// Each word that the key accepts, with its name; none for a key that takes no word.
std::vector<std::pair<std::string, QString>> choicesForKey(const std::string& key);

} // namespace dtlab
