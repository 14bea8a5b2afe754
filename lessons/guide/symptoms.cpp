#include "lessons/guide/symptoms.h"

#include "core/files/field.h"
#include "lessons/files/user_files.h"

namespace dtlab {
namespace {

Symptoms readSymptoms()
{
    Symptoms all{loadLesson(":/guide/symptoms").value()};
    const Node file = readTomlFile(":/guide/symptoms/causes.toml").value();
    Reader in;
    for (const Node& symptom : file.items) {
        for (const Node& table : Reader::list(symptom)) {
            Cause& cause = all.causes[symptom.key].emplace_back();
            in.table(table, {in.key("name", cause.name), in.key("advice", cause.advice),
                             in.key("fault", cause.fault), in.key("checks", cause.checks),
                             in.key("lessons", cause.lessons)});
        }
    }
    return in.finish(all).value();
}

} // namespace

const Symptoms& symptoms()
{
    static const Symptoms all = readSymptoms();
    return all;
}

} // namespace dtlab
