#include "core/checks/diagnosis.h"

#include <algorithm>
#include <limits>

namespace dtlab {
namespace {

enum class Miss { High, Low, Either };

/// A check that fails in a certain way.
struct Sign {
    std::string check;
    Miss miss = Miss::Either;
    double least = 0; ///< Of the size of the miss, in the check's unit.
    double most = std::numeric_limits<double>::infinity();
    bool lasts = false; ///< The miss builds up and stays, where a wrong force would make it come and go.
};

/// What is known of a fault from the outside.
struct Profile {
    std::string fault;
    std::vector<Sign> signs;         ///< It always shows all of these.
    std::vector<std::string> spoils; ///< It may fail these too.
    /// Each of these tells of a worse mistake, which would bring the signs with it.
    std::vector<Sign> unless;
};

std::vector<Profile> profiles()
{
    using enum Miss;
    return {
        // Only an integrator can feed a spring.
        {"explicit-euler", {{"spring-energy", High}}, {"free-fall"}},
        // Gravity's velocity moves things before a contact can object: into the ground, and down the slope.
        {"position-before-solve",
         {{"resting-depth"}, {"penetration"}},
         {"slope-holds", "stack-sleeps", "manifold-steady", "normal-steady", "warm-start-kept",
          "gentle-push-out"}},
        // Too far by a factor, not by the few percent of a long step.
        {"gravity-times-dt", {{"free-fall", High, 5}}, {"cloth-rests"}},
        {"no-rescale", {{"step-change"}}, {}},
        // Four ways to spoil a contact with cloth. All lose momentum, but only one drops it through the
        // floor, only one turns it round, and only one leaves its two velocities at odds above ground.
        {"no-write-back", {{"cloth-rests", Low}, {"coupling-momentum"}}, {"cloth-velocity"}},
        {"reversed-write-back",
         {{"step-change", Low, 1}},
         {"cloth-rests", "free-fall", "coupling-momentum", "cloth-velocity"}},
        {"cloth-restitution-sign", {{"cloth-velocity"}}, {"coupling-momentum"}},
        {"mixed-rates", {{"coupling-momentum"}}, {"free-fall"}},
        // Something other than the solver carries the weight, so the solver's friction has too little to go
        // by.
        {"two-contact-models",
         {{"resting-impulse", Low}},
         {"slope-holds", "gentle-push-out", "straight-push-out", "stack-sleeps", "manifold-steady",
          "normal-steady", "warm-start-kept", "settling"}},
        // Only damping takes energy from a spring.
        {"implicit-with-bias", {{"spring-energy", Low}, {"gentle-push-out"}}, {"stack-sleeps"}},
        // A body at rest ends each step falling.
        {"rk4-with-contacts",
         {{"no-bounce-at-rest", Low}, {"settling", High}, {"resting-depth"}},
         {"penetration", "normal-steady", "gentle-push-out", "slope-holds", "stack-sleeps", "manifold-steady",
          "warm-start-kept"}},
        {"tangential-bias", {{"straight-push-out"}}, {"stack-sleeps"}},
        {"variable-step", {{"fixed-step"}}, {"replay-exact"}},
        {"manifold-flicker",
         {{"manifold-steady"}, {"penetration"}},
         {"slope-holds", "stack-sleeps", "normal-steady", "resting-impulse"}},
        {"normal-jumps", {{"normal-steady"}}, {"manifold-steady", "stack-sleeps"}},
        {"restitution-at-rest", {{"no-bounce-at-rest"}}, {}},
        {"large-bias", {{"gentle-push-out"}}, {"stack-sleeps"}},
        {"warm-start-cleared", {{"warm-start-kept"}}, {"stack-sleeps", "slope-holds"}},
        {"camera-broad-phase", {{"camera-independent"}}, {"replay-exact"}},
        {"grow-mid-step", {{"no-growth"}}, {}},
    };
}

/// Some checks measure something else of an outside engine, so these faults show otherwise there. One without
/// signs cannot be told from outside.
std::vector<Profile> outsideProfiles()
{
    using enum Miss;
    const std::vector<std::string> contacts{
        "slope-holds", "stack-sleeps", "manifold-steady",   "normal-steady",   "warm-start-kept",
        "penetration", "settling",     "no-bounce-at-rest", "resting-impulse", "gentle-push-out"};
    // Wrong impulses or normals, sinking, violent push-out, and friction that fails outright all bring a
    // stack down too.
    const std::vector<Sign> brokenContacts{{"velocity-swap", Either, 0.5},
                                           {"normal-steady"},
                                           {"resting-depth"},
                                           {"gentle-push-out", High},
                                           {"slope-holds", High, 1000}};
    constexpr double freeFall = 5500; // mm. Nothing falls further in the second that cloth-rests lasts.
    const std::vector<std::string> ofPoints{"cloth-velocity", "coupling-momentum"};
    std::vector<Profile> all = profiles();
    for (const Profile& other : std::vector<Profile>{
             {"explicit-euler",
              {{.check = "spring-energy", .miss = High, .lasts = true}},
              {"free-fall", "warm-start-kept", "stack-sleeps", "manifold-steady", "settling"}},
             // By the factor 1 / dt, and not by the few times of a wrong mass.
             {"gravity-times-dt", {{"free-fall", High, 60}}, {"cloth-rests", "cloth-velocity"}},
             // The long step moves it no further than a short one. Drag slows it less than that.
             {"no-rescale", {{"step-change", Either, 0.5}}},
             {"mixed-rates", {{"coupling-momentum"}}, {"free-fall"}, {{"spring-energy", Low, 50}}},
             {"implicit-with-bias", {{"spring-energy", Low}, {"gentle-push-out", High}}, {"stack-sleeps"}},
             // Any engine may let a falling body in by a step's travel, so only the depth at rest tells.
             {"position-before-solve", {{"resting-depth"}}, contacts},
             {"rk4-with-contacts", {{"resting-depth"}}, contacts},
             {"no-write-back", {{"cloth-rests", Low, 50, freeFall}}, ofPoints},
             {"manifold-flicker", {{"manifold-steady"}}, contacts, brokenContacts},
             {"warm-start-cleared",
              {{"warm-start-kept", High}},
              {"stack-sleeps", "slope-holds", "manifold-steady"},
              brokenContacts},
             {"large-bias", {{"gentle-push-out", High}}, contacts},
             {"variable-step", {{"replay-exact"}}, {"free-fall", "step-change", "spring-energy", "settling"}},
             {"cloth-restitution-sign", {{"cloth-velocity"}}, {"coupling-momentum", "cloth-rests"}},
             {"two-contact-models"},
             {"normal-jumps"},
         })
        *std::ranges::find(all, other.fault, &Profile::fault) = other;
    // With short sub-steps it sinks too little to tell. But it still creeps down a slope, at g h sin(20°).
    all.push_back({"position-before-solve",
                   {{"slope-holds", High, 0, 1000}},
                   {"warm-start-kept", "stack-sleeps", "coupling-momentum"},
                   {{"resting-depth"}, {"manifold-steady"}}});
    // Where overlaps are opened by moving bodies, there is no jump, and only the implicit step's damping
    // shows. Drag would slow a drift too.
    all.push_back({"implicit-with-bias",
                   {{.check = "spring-energy", .miss = Low, .lasts = true}},
                   {},
                   {{"gentle-push-out", High}, {"step-change"}, {"free-fall"}, {"velocity-swap"}}});
    // Where only contacts are written back, a drift is not turned round. But the ground then drives points
    // downwards.
    all.push_back({"reversed-write-back",
                   {{"cloth-rests", Low, freeFall}},
                   ofPoints,
                   {{"step-change", Low, 1}, {"free-fall", High, 5}}});
    return all;
}

/// For a check that expects 0: through the last tenth of its run, much of the miss is always there.
bool hasLastingMiss(const Verdict& verdict)
{
    constexpr double leastFraction = 0.2; // Of the measured miss.
    const auto isLarge = [&](double value) { return value / verdict.measured > leastFraction; };
    return std::isfinite(verdict.measured) &&
           std::ranges::all_of(std::span(verdict.trace).last(verdict.trace.size() / 10), isLarge);
}

/// A world that blew up has missed in every direction, and by more than any bound.
bool shows(const Verdict& verdict, const Sign& sign)
{
    if (verdict.check.id != sign.check || !verdict.failed() || (sign.lasts && !hasLastingMiss(verdict)))
        return false;
    const double miss = verdict.measured - verdict.check.expected;
    const bool rightWay = sign.miss == Miss::Either || (miss > 0) == (sign.miss == Miss::High);
    return std::isnan(miss) ? std::isinf(sign.most)
                            : rightWay && std::abs(miss) >= sign.least && std::abs(miss) <= sign.most;
}

struct Match {
    Suspect suspect;
    std::size_t signs = 0;
};

std::optional<Match> match(const Profile& profile, const std::vector<Verdict>& verdicts)
{
    const auto isShown = [&](const Sign& sign) {
        return std::ranges::any_of(verdicts, [&](const Verdict& verdict) { return shows(verdict, sign); });
    };
    if (std::ranges::any_of(profile.unless, isShown))
        return std::nullopt;
    Match found{{profile.fault}};
    for (const Sign& sign : profile.signs) {
        const auto isSkipped = [&](const Verdict& verdict) {
            return verdict.check.id == sign.check && verdict.skipped();
        };
        if (std::ranges::any_of(verdicts, isSkipped))
            continue;
        if (!isShown(sign))
            return std::nullopt;
        found.suspect.evidence.push_back(sign.check);
        ++found.signs;
    }
    if (found.signs == 0)
        return std::nullopt;
    for (const Verdict& verdict : verdicts) {
        const std::string& id = verdict.check.id;
        if (verdict.failed() && std::ranges::count(profile.signs, id, &Sign::check) == 0)
            (std::ranges::count(profile.spoils, id) > 0 ? found.suspect.evidence : found.suspect.unexplained)
                .push_back(id);
    }
    return found;
}

} // namespace

/// A fault is suspected if all its signs are there, but for those whose checks were skipped. The likeliest is
/// the one that accounts for most of what fails; a sign counts double, because many faults can spoil a check
/// and few must.
std::vector<Suspect> diagnose(const std::vector<Verdict>& verdicts)
{
    std::vector<Match> matches;
    const bool isOutside = !verdicts.empty() && verdicts.front().isOutside;
    // No known fault blows up world after world, and the signs would then all seem to be there.
    constexpr int mostBlowUps = 3;
    const auto blewUp = [](const Verdict& verdict) {
        return verdict.failed() && std::isnan(verdict.measured);
    };
    if (isOutside && std::ranges::count_if(verdicts, blewUp) > mostBlowUps)
        return {};
    for (const Profile& profile : isOutside ? outsideProfiles() : profiles())
        if (const std::optional<Match> found = match(profile, verdicts))
            matches.push_back(*found);
    std::ranges::stable_sort(matches, std::greater(),
                             [](const Match& one) { return one.signs + one.suspect.evidence.size(); });

    std::vector<Suspect> suspects;
    for (const Match& one : matches) // A fault with two profiles is named once, for the better fit.
        if (std::ranges::count(suspects, one.suspect.id, &Suspect::id) == 0)
            suspects.push_back(one.suspect);
    return suspects;
}

Message noSuspectIn(const std::vector<Verdict>& verdicts)
{
    return std::ranges::any_of(verdicts, &Verdict::isOutside)
               ? phrase("These failures have no known signature. Start from the simplest world that fails.")
               : phrase("These failures have no known signature. Look at the settings first.");
}

Message caveatOnOutsideSuspects()
{
    return phrase(
        "These faults of dtlab’s own engine fail in the same way. Yours may be another, so take each as a place to look.");
}

} // namespace dtlab
