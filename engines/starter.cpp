// A physics engine to grow into your own: frictionless spheres, anchored springs, semi-implicit Euler.
// Add next: friction and spin, warm starting (keep each impulse for the next step), boxes, Verlet points.
//   g++ -std=c++17 -O2 mine.cpp -o mine && dtlab check --engine ./mine
#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>
#include <valarray>
#include <vector>

using Json = nlohmann::json;
using Vec = std::valarray<double>;

constexpr int iterations = 10;
constexpr double bounceThreshold = 1; // m/s. Slower contacts do not bounce, so that bodies can come to rest.
constexpr double slop = 0.005;        // m of overlap that is left alone, so that a resting contact lasts
constexpr double correction = 0.2;    // the fraction of the remaining overlap that one step removes

const auto norm = [](const Vec& v) { return std::sqrt((v * v).sum()); };
const auto unit = [](const Vec& v) { return norm(v) > 0 ? Vec(v / norm(v)) : Vec{0, 1, 0}; };

struct Body {
    Vec position{0, 0, 0}, velocity{0, 0, 0};
    double radius = 0, mass = 1, restitution = 0;
    bool fixed = true;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Body, position, velocity, radius, mass, restitution, fixed)

struct Contact {
    Body &a, &b;
    Vec normal; // from b to a
    double depth = 0;
    double bounce = 0; // the speed at which they must part

    double separatingSpeed() const { return ((a.velocity - b.velocity) * normal).sum(); }

    // Changes ofA - ofB by amount along the normal. It never pulls, and the lighter body gives way more.
    void separate(Vec& ofA, Vec& ofB, double amount) const
    {
        const Vec change = normal * std::max(amount, 0.0);
        ofA += change * (a.fixed ? 0 : b.fixed ? 1 : b.mass / (a.mass + b.mass));
        ofB -= change * (b.fixed ? 0 : a.fixed ? 1 : a.mass / (a.mass + b.mass));
    }
};

void step(const Json& world, std::vector<Body>& bodies, double dt)
{
    Body floor;
    std::vector<Contact> contacts;
    for (auto a = bodies.begin(); a != bodies.end() && world["collisions"]; ++a) {
        if (world["ground"] && !a->fixed && a->position[1] <= a->radius)
            contacts.push_back({*a, floor, {0, 1, 0}, a->radius - a->position[1]});
        for (auto b = a + 1; b != bodies.end(); ++b)
            if (const Vec d = a->position - b->position; norm(d) <= a->radius + b->radius)
                contacts.push_back({*a, *b, unit(d), a->radius + b->radius - norm(d)});
    }
    for (Contact& c : contacts) {
        const double approach = -c.separatingSpeed(); // before this step's forces, which would add to it
        c.bounce = approach > bounceThreshold ? approach * std::max(c.a.restitution, c.b.restitution) : 0;
    }
    for (Body& body : bodies) // v += g dt
        body.velocity = body.fixed ? Vec{0, 0, 0} : body.velocity + world["gravity"].get<Vec>() * dt;
    for (const Json& spring : world["springs"]) { // v += F dt / m, with F = k (distance - length)
        Body& body = bodies[spring["body"]];
        const Vec d = spring["anchor"].get<Vec>() - body.position;
        const double force = spring["stiffness"].get<double>() * (norm(d) - spring["length"].get<double>());
        body.velocity += unit(d) * (body.fixed ? 0 : force / body.mass) * dt;
    }
    for (int i = 0; i < iterations; ++i) // Each impulse disturbs the neighbouring contacts.
        for (Contact& c : contacts)
            c.separate(c.a.velocity, c.b.velocity, c.bounce - c.separatingSpeed());
    for (Contact& c : contacts) // Overlap that the bounce leaves is removed with no velocity.
        c.separate(c.a.position, c.b.position, correction * (c.depth - c.bounce * dt - slop));
    for (Body& body : bodies) // x += v dt, with the new v: this makes Euler's method semi-implicit
        body.position += body.velocity * dt;
}

int main() // NOLINT(bugprone-exception-escape): malformed JSON ends the program with the parser's message
{
    std::string line;
    std::getline(std::cin, line);
    const Json world = Json::parse(line);
    for (const Json& need : world["needs"]) {
        if (need != "sphere" && need != "spring" && need != "3d") {
            std::cout << Json{{"unsupported", need}} << '\n';
            return 0;
        }
    }
    std::vector<Body> bodies = world["bodies"];
    while (std::getline(std::cin, line)) {
        const Json request = Json::parse(line);
        for (const Json& push : request.value("pushes", Json::array()))
            if (Body& body = bodies[push["body"]]; !body.fixed)
                body.velocity += push["velocity"].get<Vec>();
        step(world, bodies, request["dt"]);
        std::cout << Json{{"bodies", bodies}, {"particles", Json::array()}} << '\n' << std::flush;
    }
}
