#include "ui/panels/key_names.h"

#include "core/experiment/keywords.h"
#include "ui/text/language.h"

#include <QStringList>

#include <map>

namespace dtlab {

KeyName nameOfKey(const std::string& key)
{
    const std::map<std::string, KeyName> names{
        {"name", {say("Name")}},
        {"colour", {say("Colour")}},
        {"size", {say("Size"), "m"}},
        {"radius", {say("Radius"), "m"}},
        {"position", {say("Position"), "m"}},
        {"rotation", {say("Rotation"), "°"}},
        {"from", {say("From"), "m"}},
        {"to", {say("To"), "m"}},
        {"velocity", {say("Velocity"), "m/s"}},
        {"spin", {say("Spin"), "rad/s"}},
        {"mass", {say("Mass"), "kg"}},
        {"fixed", {say("Fixed")}},
        {"friction", {say("Friction")}},
        {"restitution", {say("Restitution")}},
        {"points", {say("Points")}},
        {"pins", {say("Pins")}},
        {"model", {say("Model")}},
        {"compliance", {say("Compliance"), "m/N"}},
        {"shear_compliance", {say("In shear"), "m/N"}},
        {"bend_compliance", {say("In bending"), "m/N"}},
        {"stiffness", {say("Stiffness"), "N/m"}},
        {"tethers", {say("Tethers")}},
        {"self_collision", {say("Self-collision")}},
        {"thickness", {say("Thickness"), "m"}},
        {"drag", {say("Drag"), "1/s"}},
        {"wind", {say("Wind"), "m/s"}},
        {"integrator", {say("Integrator")}},
        {"dt", {say("Step Δt"), "s"}},
        {"duration", {say("Duration"), "s"}},
        {"substeps", {say("Sub-steps")}},
        {"iterations", {say("Contact passes")}},
        {"cloth_iterations", {say("Cloth passes")}},
        {"method", {say("Method")}},
        {"fault", {say("Fault")}},
        {"steps", {say("Steps")}},
        {"tolerance", {say("Tolerance")}},
        {"precision", {say("Precision")}},
        {"direction", {say("Direction")}},
        {"gravity", {say("Gravity"), "m/s²"}},
        {"ground", {say("Ground")}},
        {"ground_friction", {say("Ground friction")}},
        {"collisions", {say("Collisions")}},
        {"sleep", {say("Sleep")}},
        {"push_out", {say("Push-out")}},
        {"bias", {say("Bias")}},
        {"soft_bias", {say("Soft-body bias")}},
        {"coupling", {say("Coupling")}},
        {"most_pairs", {say("Room for contacts")}},
    };
    const auto found = names.find(key);
    return found == names.end() ? KeyName{QString::fromStdString(key)} : found->second;
}

std::vector<std::pair<std::string, QString>> choicesForKey(const std::string& key)
{
    const auto paired = [](const keywords::Words& words, const QStringList& names) {
        std::vector<std::pair<std::string, QString>> choices;
        for (const QString& name : names)
            choices.emplace_back(words[choices.size()], name);
        return choices;
    };
    if (key == "model")
        return paired(keywords::clothModels(), {"XPBD", say("Plain PBD"), say("Explicit springs")});
    if (key == "integrator")
        return paired(keywords::softIntegrators(), {say("Backward Euler"), say("Semi-implicit Euler")});
    if (key == "push_out")
        return paired(keywords::pushOuts(), {say("Split impulse"), say("Baumgarte")});
    if (key == "coupling")
        return paired(keywords::couplings(),
                      {say("Two-way"), say("Only cloth is pushed"), say("Only bodies are pushed")});
    return {};
}

} // namespace dtlab
