#include "core/outside/answers.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/engine/loops.h"
#include "core/engine/pipeline.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace dtlab {
namespace {

using Reply = nlohmann::json;

/// Null where there is no such key.
const Reply* entryOf(const Reply& table, const char* key)
{
    const auto found = table.find(key);
    return found == table.end() ? nullptr : &*found;
}

std::string plainText(const Reply* value)
{
    return !value ? "" : value->is_string() ? value->get<std::string>() : value->dump();
}

/// JSON has no NaN or infinity, so each language prints its own word. They all become null, as in JavaScript,
/// so that the message can say whose number it was.
std::string withNulls(std::string_view line)
{
    std::string text = lowerCase(line);
    for (const std::string_view word :
         {"-nan(ind)", "-infinity", "infinity", "-nan", "+inf", "-inf", "nan", "inf"})
        for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at))
            text.replace(at, word.size(), "null");
    return text;
}

/// A discarded value if it is not JSON. Deep nesting is no answer either, and printing it would use up the
/// stack.
Reply parseReply(std::string_view line)
{
    constexpr int deepest = 64;
    int depth = 0;
    for (const char letter : line) {
        if (letter == '[' || letter == '{')
            ++depth;
        else if (letter == ']' || letter == '}')
            --depth;
        if (depth > deepest)
            return Reply::value_t::discarded;
    }
    const Reply reply = Reply::parse(line, nullptr, false);
    return reply.is_discarded() ? Reply::parse(withNulls(line), nullptr, false) : reply;
}

/// The host of a script says why it has stopped one. See host.js.
Message reasonForStop(const Reply& reply)
{
    const std::string kind = plainText(entryOf(reply, "stopped"));
    if (kind == "time")
        return phrase(
                   "One call took more than %1 s, so the script was stopped. Look for a loop that never ends.")
            .arg(limits::scriptSeconds);
    if (kind == "memory")
        return phrase(
                   "The script came to use more than %1 MB, and was stopped. Look for an array that keeps growing.")
            .arg(limits::scriptMegabytes);
    if (kind == "no-step")
        return phrase("The script must define: function step(world, dt)");
    if (kind == "supports")
        return phrase("“supports” must be a list of words, as in: const supports = [\"sphere\"];");
    return verbatim(excerptOf(plainText(entryOf(reply, "message"))));
}

/// That reason, with the line at which the script stopped, and those that called it.
Message whyScriptStopped(const Reply& reply)
{
    const Message why = reasonForStop(reply);
    const Reply* line = entryOf(reply, "line");
    const std::string callers = excerptOf(plainText(entryOf(reply, "callers")));
    return (callers.empty() ? why : phrase("%1 (called from line %2)").arg(why).arg(callers))
        .at({.line = line && line->is_number_integer() ? line->get<int>() : 0});
}

/// Reads one answer, and keeps the first thing that is wrong with it. A path is as in "bodies[2].position".
class AnswerReader {
public:
    Result<Answer> read(const Reply& reply, const World& world)
    {
        Answer answer;
        const Reply* bodies = list(entryOf(reply, "bodies"), "bodies", world.sceneBodies);
        for (int i = 0; bodies && i < world.sceneBodies; ++i)
            answer.bodies.push_back(readBody((*bodies)[i], itemPath("bodies", i), world.bodies[i].fixed));
        const Reply* cloths =
            list(entryOf(reply, "particles"), "particles", static_cast<int>(world.cloths.size()));
        for (int i = 0; cloths && i < std::ssize(world.cloths); ++i)
            readPoints((*cloths)[i], itemPath("particles", i), world.cloths[i].size, answer.particles);
        return mistake_.empty() ? Result<Answer>(std::move(answer)) : failure(mistake_);
    }

private:
    static std::string itemPath(const std::string& path, int index)
    {
        return path + '[' + std::to_string(index) + ']';
    }

    void fail(const Message& mistake) { mistake_ = mistake_.empty() ? mistake : mistake_; }

    /// Null unless it is a list of this many.
    const Reply* list(const Reply* value, const std::string& path, int count)
    {
        if (count == 0 && (!value || value->is_null()))
            return nullptr;
        if (!value)
            fail(phrase("The answer lacks %1.").arg(path));
        else if (!value->is_array())
            fail(phrase("%1 must be a list, not %2.").arg(path).arg(excerptOf(value->dump())));
        else if (std::ssize(*value) != count)
            fail(phrase("The length of %1 must be %2, not %3.").arg(path).arg(count).arg(value->size()));
        return mistake_.empty() ? value : nullptr;
    }

    template <int Size>
    Eigen::Vector<double, Size> numbers(const Reply* value, const std::string& path)
    {
        Eigen::Vector<double, Size> vector = Eigen::Vector<double, Size>::Zero();
        const Reply* items = list(value, path, Size);
        for (int i = 0; items && i < Size; ++i) {
            if (const Reply& item = (*items)[i]; item.is_number())
                vector[i] = item.get<double>();
            else if (item.is_null())
                fail(phrase(
                         "%1 is NaN or infinite. Look for a division by zero, or a value that was never set.")
                         .arg(itemPath(path, i)));
            else
                fail(phrase("%1 must be a number, not %2.")
                         .arg(itemPath(path, i))
                         .arg(excerptOf(item.dump())));
        }
        return vector;
    }

    Answer::OfBody readBody(const Reply& entry, const std::string& path, bool isFixed)
    {
        const auto vector = [&](const char* key, bool isRequired) -> std::optional<Vec3> {
            const Reply* value = entryOf(entry, key);
            return value || isRequired ? std::optional<Vec3>(numbers<3>(value, path + '.' + key))
                                       : std::nullopt;
        };
        Answer::OfBody body{.position = vector("position", !isFixed),
                            .velocity = vector("velocity", !isFixed),
                            .spin = vector("spin", false)};
        if (const Reply* value = entryOf(entry, "orientation")) {
            const Eigen::Vector4d q = numbers<4>(value, path + ".orientation");
            if (!std::isnormal(q.norm()))
                fail(phrase("%1 is no rotation: a quaternion must have the length 1.")
                         .arg(path + ".orientation"));
            body.orientation = Quat(q[0], q[1], q[2], q[3]).normalized();
        }
        if (const Reply* value = entryOf(entry, "asleep"); value && value->is_boolean())
            body.asleep = value->get<bool>();
        return body;
    }

    void readPoints(const Reply& entry, const std::string& path, int count, std::vector<Centre>& points)
    {
        const std::string ofPositions = path + ".positions";
        const std::string ofVelocities = path + ".velocities";
        const Reply* positions = list(entryOf(entry, "positions"), ofPositions, count);
        const Reply* velocities = list(entryOf(entry, "velocities"), ofVelocities, count);
        for (int i = 0; positions && velocities && i < count; ++i)
            points.push_back({numbers<3>(&(*positions)[i], itemPath(ofPositions, i)),
                              numbers<3>(&(*velocities)[i], itemPath(ofVelocities, i))});
    }

    Message mistake_;
};

/// Our own search for contacts tells how deep things are in each other. It is given next to no time to look
/// ahead.
void measurePenetration(World& world)
{
    constexpr double instant = 1e-9;
    constexpr double furthest = 1e9; // Beyond this, the world has blown up.
    static const Pipeline pipeline = standardPipeline();
    const auto isInRange = [](const Vec3& x, const Vec3& v) { return x.norm() + v.norm() < furthest; };
    if (std::ranges::all_of(world.presentBodies(),
                            [&](const Body& body) { return isInRange(body.x, body.velocity.v); }) &&
        std::ranges::all_of(world.particles, [&](const Particle& p) { return isInRange(p.x, p.v); })) {
        const Frame frame;
        detectCollisions(world, {instant, frame, pipeline});
    }
}

} // namespace

Message tooManyLines()
{
    return phrase(
        "The engine prints more lines than it is given steps. Answer each step once, and do not answer the world.");
}

std::string excerptOf(std::string_view line)
{
    constexpr std::size_t longest = 160;
    std::u32string text = decodeUtf8(trimmed(line).substr(0, 4 * longest + 4));
    std::ranges::replace_if(text, [](char32_t c) { return c < U' ' || (c >= 0x7F && c < 0xA0); }, U' ');
    return encodeUtf8(text.size() > longest ? text.substr(0, longest) + U'…' : text);
}

Result<Answer> readAnswer(std::string_view line, const World& world, bool isScript)
{
    const Reply reply = parseReply(line);
    if (!reply.is_object())
        return failure(
            phrase(
                "“%1” is not an answer. Print one JSON object on one line for each step, and anything else on standard error.")
                .arg(excerptOf(line)));
    if (isScript && reply.contains("stopped"))
        return failure(whyScriptStopped(reply));
    if (const Reply* reason = entryOf(reply, "unsupported")) {
        std::vector<std::string> words;
        for (const Reply& word : reason->is_array() ? *reason : Reply::array({*reason}))
            words.push_back(plainText(&word));
        return Answer{.unsupported = excerptOf(joined(words, ", "))};
    }
    return AnswerReader().read(reply, world);
}

void applyAnswer(const Answer& answer, double dt, World& world)
{
    std::vector<bool> asleep;
    for (auto body = world.bodies.begin(); const Answer::OfBody& told : answer.bodies) {
        body->x = told.position.value_or(body->x);
        body->q = told.orientation.value_or(body->q);
        body->velocity = {told.velocity.value_or(body->velocity.v), told.spin.value_or(body->velocity.w)};
        asleep.push_back(told.asleep.value_or(body->asleep));
        body->asleep = false; // For now, since the search for contacts passes sleepers over.
        (body++)->updateDerived();
    }
    for (auto particle = world.particles.begin(); const Centre& told : answer.particles) {
        particle->x = particle->xPrev = told.x;
        (particle++)->v = told.v;
    }
    // A link's energy is measured by its multiplier. With the tension extension / compliance, that is
    // -tension dt^2.
    for (Cloth& cloth : world.cloths) {
        cloth.tethers.clear();
        for (Link& link : cloth.links) {
            const double extension = link.extension(world.particles);
            link.lambda = link.compliance > 0 ? -extension / link.compliance * dt * dt : 0;
        }
    }
    measurePenetration(world);
    for (std::size_t i = 0; i < asleep.size(); ++i)
        world.bodies[i].asleep = asleep[i] && !world.bodies[i].fixed;
    world.lastStep = {.dt = dt};
    world.lastSubstep = dt;
    world.time += dt;
    ++world.steps;
}

} // namespace dtlab
