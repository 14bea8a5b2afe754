#include "core/faults/fault.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/engine/pipeline.h"

#include <algorithm>

namespace dtlab {
namespace {

bool removes(const Fault& fault, const Stage& stage)
{
    return std::ranges::any_of(
        fault.edits, [&](const Edit& edit) { return edit.removed && edit.removed->name == stage.name; });
}

Result<void> checkCompatible(const Fault& one, const Fault& other)
{
    for (const Edit& edit : one.edits)
        if (edit.removed && removes(other, *edit.removed))
            return failure(phrase("The faults “%1” and “%2” conflict: both change the stage %3.")
                               .arg(one.name)
                               .arg(other.name)
                               .arg(edit.removed->name));
    return {};
}

/// An edit that found no place would do nothing, and leave a correct engine that is said to be broken.
Result<void> checkStagesExist(const Fault& fault, const Pipeline& correct)
{
    for (const Edit& edit : fault.edits) {
        for (const Stage& stage : {edit.place, edit.removed.value_or(edit.place)}) {
            const auto holdsIt = [&](Stages Pipeline::* list) {
                return std::ranges::count(correct.*list, stage.name, &Stage::name) > 0;
            };
            if (std::ranges::none_of(pipelineLists, holdsIt))
                return failure(phrase("The fault “%1” edits the stage %2, which the engine does not have.")
                                   .arg(fault.name)
                                   .arg(stage.name));
        }
    }
    return {};
}

Stages edited(const Stages& correct, const std::vector<const Fault*>& faults)
{
    Stages stages;
    for (const DiffLine& line : diffOf(correct, faults))
        if (line.change != DiffLine::Change::Removed)
            stages.push_back(line.stage);
    return stages;
}

} // namespace

Result<const Fault*> faultNamed(std::string_view id, const Place& place)
{
    const auto found = std::ranges::find(allFaults(), lowerCase(trimmed(id)), &Fault::id);
    if (found == allFaults().end())
        return failure(
            withSuggestion(phrase("There is no fault “%1”.").arg(id).at(place), id, idsOf(allFaults())));
    return &*found;
}

const Fault& mysteryFault(std::uint64_t number, std::span<const Fault> faults)
{
    std::vector<const Fault*> candidates;
    for (const Fault& fault : faults)
        if (fault.firstMystery <= number)
            candidates.push_back(&fault);
    Hash hash;
    hash.add(number);
    hash.add(number); // A second round of mixing. To change it would give every mystery another fault.
    return *candidates.at(hash.value() % std::max<std::size_t>(candidates.size(), 1));
}

std::vector<DiffLine> diffOf(const Stages& correct, const std::vector<const Fault*>& faults)
{
    using enum DiffLine::Change;
    std::vector<DiffLine> lines;
    for (const Stage& stage : correct) {
        const auto addThose = [&](const auto& wanted) {
            for (const Fault* fault : faults)
                for (const Edit& edit : fault->edits)
                    if (edit.added && edit.place.name == stage.name && wanted(edit))
                        lines.push_back({*edit.added, Added});
        };
        addThose([](const Edit& edit) { return !edit.goesAfter; });
        const bool removed =
            std::ranges::any_of(faults, [&](const Fault* fault) { return removes(*fault, stage); });
        lines.push_back({stage, removed ? Removed : Kept});
        addThose([](const Edit& edit) { return edit.goesAfter && edit.removed; }); // What takes its place.
        addThose([](const Edit& edit) { return edit.goesAfter && !edit.removed; });
    }
    return lines;
}

Result<Pipeline> applyFaults(const Pipeline& correct, std::vector<const Fault*> faults)
{
    for (std::size_t i = 0; i < faults.size(); ++i) {
        if (const Result<void> found = checkStagesExist(*faults[i], correct); !found)
            return failure(found.error());
        for (const Fault* earlier : std::span(faults).first(i))
            if (const Result<void> compatible = checkCompatible(*earlier, *faults[i]); !compatible)
                return failure(compatible.error());
    }
    std::ranges::sort(faults); // The order in which they were switched on must not matter.
    Pipeline broken;
    for (const auto list : pipelineLists)
        broken.*list = edited(correct.*list, faults);
    return broken;
}

Result<Pipeline> pipelineWith(const std::vector<std::string>& ids)
{
    std::vector<const Fault*> faults;
    for (const std::string& id : ids) {
        const Result<const Fault*> fault = faultNamed(id);
        if (!fault)
            return failure(fault.error());
        if (std::ranges::count(faults, *fault) == 0)
            faults.push_back(*fault);
    }
    return applyFaults(standardPipeline(), faults);
}

} // namespace dtlab
