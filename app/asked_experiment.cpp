#include "app/asked_experiment.h"

#include "core/base/text.h"
#include "core/code/read_code.h"
#include "lessons/engines/engines.h"
#include "lessons/files/user_files.h"
#include "ui/export/figure_files.h"

namespace dtlab {

Result<std::string> withRoleNames(const std::string& text, const std::string& path,
                                  const Arguments& arguments)
{
    if (arguments.names.empty() || lowerCase(path).ends_with(".toml"))
        return text;
    return withNames(text, arguments.names, {"--names"});
}

Result<Experiment> experimentOf(const Arguments& arguments, std::vector<Node> fallback)
{
    std::vector<Node> layers = std::move(fallback);
    if (!arguments.operand.empty()) {
        Result<Node> file = readExperimentKeys(QString::fromStdString(arguments.operand));
        if (!file)
            return failure(file.error());
        layers.push_back(std::move(*file));
    }
    layers.push_back(arguments.keys);
    layers.back().items.push_back(arguments.figure);
    return readExperiment(std::move(layers), [&](const std::string& path, const Place& mention) {
        return fileLoader()(path, mention).and_then([&](const std::string& text) {
            return withRoleNames(text, path, arguments);
        });
    });
}

Result<Experiment> experimentOnEngine(const Arguments& arguments)
{
    if (arguments.engines.size() > 1)
        return failure(phrase("Only check takes several engines.").at({"--engine"}));
    Result<Experiment> experiment = experimentOf(arguments);
    if (!experiment || arguments.engines.empty())
        return experiment;
    auto* scene = std::get_if<SceneSubject>(&experiment->subject);
    if (!scene)
        return failure(phrase("An engine runs a scene, not equations.").at({"--engine"}));
    return engineNamed(arguments.engines.front()).map([&](const OutsideEngine& engine) {
        scene->engine = engine;
        return *experiment;
    });
}

} // namespace dtlab
