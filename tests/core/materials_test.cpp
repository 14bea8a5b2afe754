#include "tests/support/scene_runs.h"
#include "tests/support/scenes.h"

#include <Eigen/Cholesky>

namespace dtlab {

namespace {

/// The distance between the mean positions of a cube's two faces across an axis.
double widthOf(const World& world, int axis)
{
    const int n = world.softBodies[0].points[0];
    const int stride = axis == 0 ? 1 : axis == 1 ? n : n * n;
    Vec3 across = Vec3::Zero();
    for (int i = 0; i < n * n * n; ++i)
        if (i / stride % n == 0)
            across += world.particles[i + (n - 1) * stride].x - world.particles[i].x;
    return across.norm() / (n * n);
}

World cubeInSpace(const QString& keys, const QString& settings = "substeps = 4")
{
    return startOf("set = { gravity = 0, ground = false, " + settings +
                   " }\n[[soft]]\nposition = [0, 0, 0]\n" + keys)
        .world();
}

void transform(World& world, const Mat3& map)
{
    for (Particle& particle : world.particles)
        particle.xPrev = particle.x = map * particle.x;
}

Eigen::VectorXd velocitiesOf(const World& world)
{
    Eigen::VectorXd all(3 * world.particles.size());
    for (int i = 0; i < std::ssize(world.particles); ++i)
        all.segment<3>(3L * i) = world.particles[i].v;
    return all;
}

/// One backward Euler step from rest shape, by a dense direct solve. K is the second difference of the
/// energy.
Eigen::VectorXd directElementStep(World world, double dt)
{
    constexpr double h = 1e-4;
    const Eigen::VectorXd v = velocitiesOf(world);
    const auto energyWith = [&](int i, double di, int j, double dj) {
        World moved = world;
        moved.particles[i / 3].x[i % 3] += di;
        moved.particles[j / 3].x[j % 3] += dj;
        return measure(moved).potential;
    };
    Eigen::MatrixXd matrix(v.size(), v.size());
    Eigen::VectorXd masses(v.size());
    for (int i = 0; i < v.size(); ++i) {
        masses[i] = 1 / world.particles[i / 3].inverseMass;
        for (int j = 0; j <= i; ++j)
            matrix(i, j) = matrix(j, i) = dt * dt *
                                          (energyWith(i, h, j, h) - energyWith(i, h, j, -h) -
                                           energyWith(i, -h, j, h) + energyWith(i, -h, j, -h)) /
                                          (4 * h * h);
    }
    matrix.diagonal() += masses;
    return matrix.ldlt().solve(masses.cwiseProduct(v));
}

} // namespace

/// Bodies of tetrahedra, implicit cloth, and particles at a finer step than the bodies'.
class MaterialsTest : public QObject {
    Q_OBJECT

private slots:
    void aStrainHoldsTheEnergyOfHookesLawHoweverItIsTurned()
    {
        // Pulled by 1% and left free at its sides, a unit cube narrows by nu × 1%, and holds E × 1%^2 / 2.
        World world = cubeInSpace("model = 'fem'\npoints = [3, 4, 5]\nyoung = 2000\npoisson = 0.3\nmass = 7");
        VERIFY_NEAR(measure(world).potential, 0, 1e-20);
        transform(world, Pose{.rotation = {30, 130, -70}}.orientation() *
                             Vec3(1.01, 0.997, 0.997).asDiagonal().toDenseMatrix());
        VERIFY_NEAR(measure(world).potential, 2000 * 1e-4 / 2, 1e-10);
        double mass = 0;
        for (const Particle& particle : world.particles)
            mass += 1 / particle.inverseMass;
        VERIFY_NEAR(mass, 7, 1e-12);
    }

    void aBlockSettlesByItsWeight()
    {
        for (const char* model :
             {"model = 'fem'", "model = 'xpbd'", "model = 'fem'\nintegrator = 'semi-implicit-euler'"}) {
            const World world =
                after(4, QString("[[soft]]\n%1\nyoung = 5000\npoisson = 0\nmass = 20\npoints = [5, 5, 5]\n"
                                 "position = [0, 0.5, 0]\ndrag = 6")
                             .arg(model))
                    .world();
            const double sag = 20 * 9.8 / (2 * 5000);
            VERIFY_NEAR(1 - widthOf(world, 1), sag, 0.02 * sag);
        }
    }

    void femAndConvergedXpbdTakeTheStepOfADirectSolve()
    {
        const auto shaken = [](const QString& model, int iterations) {
            World world = cubeInSpace("points = [3, 3, 3]\nmodel = '" + model + "'",
                                      QString("substeps = 1, iterations = %1").arg(iterations));
            for (int i = 0; i < 27; ++i)
                world.particles[i].v = {std::sin(i), std::cos(3.0 * i), std::sin(7.0 * i)};
            return world;
        };
        const Eigen::VectorXd start = velocitiesOf(shaken("fem", 1));
        const Eigen::VectorXd direct = directElementStep(shaken("fem", 1), 1.0 / 60);
        const auto errorOf = [&](World world) {
            scenes::advance(world, 1);
            return (velocitiesOf(world) - direct).norm() / (direct - start).norm();
        };
        QVERIFY(errorOf(shaken("fem", 1)) < 0.05);
        QVERIFY(errorOf(shaken("xpbd", 1000)) < 1e-4);
        QVERIFY(errorOf(shaken("xpbd", 1)) > 0.05);
    }

    void aCrushedBlockRecovers()
    {
        for (const char* model : {"fem", "xpbd"}) {
            for (const double height : {0.0, -0.3}) { // Flat, and inside out.
                World world = cubeInSpace(QString("points = [4, 4, 4]\ndrag = 3\nmodel = '%1'").arg(model));
                transform(world, Vec3(1, height, 1).asDiagonal());
                scenes::advance(world, 240);
                for (int axis = 0; axis < 3; ++axis)
                    VERIFY_NEAR(widthOf(world, axis), 1, 1e-3);
                VERIFY_NEAR(measure(world).potential, 0, 1e-3);
                VERIFY_NEAR(measure(world).momentum.norm(), 0, 1e-9);
            }
        }
    }

    void implicitClothHoldsWhereSpringsExplodeAndPaysInDamping()
    {
        const QString cloth =
            "dt = '1/30'\nset.substeps = %1\n[[cloth]]\nmodel = '%2'\nstiffness = %3\npoints = [12, 12]\n"
            "pins = [[0, 0], [11, 0]]\nposition = [0, 3, 0]";
        QVERIFY(after(4, cloth.arg(1).arg("springs").arg(500)).blewUp());
        for (const double stiffness : {500.0, 1e5}) {
            const SceneRun run = after(4, cloth.arg(1).arg("implicit").arg(stiffness));
            QVERIFY(!run.blewUp() && run.measurements().stretch < 0.05);
            VERIFY_NEAR(centreOf(run.world(), 0).x.y(), 2, 0.1); // It hangs from its edge.
        }
        // To hang still is 4.9 J less than it starts with. Explicit springs at a short step keep nearly all
        // of that.
        const double start = 0.5 * 9.8 * 3;
        QVERIFY(start - after(4, cloth.arg(1).arg("implicit").arg(500)).measurements().energy() > 4);
        VERIFY_NEAR(after(4, cloth.arg(64).arg("springs").arg(500)).measurements().energy(), start, 0.1);
    }

    void anImplicitSpringIsBackwardEuler()
    {
        // A point of 1 kg on a spring of 100 N/m keeps 1 / (1 + omega^2 dt^2) of its energy in each step.
        World world =
            startOf("set = { gravity = 0, substeps = 1 }\n[[rope]]\nmodel = 'implicit'\nstiffness = 100\n"
                    "points = 2\nmass = 2\npins = [0]\nvelocity = [1, 0, 0]")
                .world();
        scenes::advance(world, 30);
        VERIFY_NEAR(measure(world).energy(), 0.5 * std::pow(1 + 100.0 / 3600, -30), 0.005);
    }

    void twoRatesKeepMomentumAndGainNoEnergy()
    {
        for (const char* target :
             {"[[cloth]]\npoints = [10, 10]", "[[cloth]]\npoints = [10, 10]\nmodel = 'implicit'",
              "[[soft]]\npoints = [3, 3, 3]\nsize = [1, 0.3, 1]\nmodel = 'xpbd'"}) {
            for (const double mass : {0.005, 1.0, 50.0}) {
                const SceneRun run = after(
                    0.6,
                    QString(
                        "set = { gravity = 0, ground = false, substeps = 2, cloth_substeps = 5 }\n"
                        "[[box]]\nsize = [0.4, 0.4, 0.4]\nposition = [0.1, 0.6, 0]\nvelocity = [0, -3, 0]\n"
                        "mass = %1\n%2\nposition = [0, 0, 0]")
                        .arg(mass)
                        .arg(target));
                VERIFY_NEAR((run.measurements().momentum - Vec3(0, -3 * mass, 0)).norm(), 0, 1e-10);
                QVERIFY(run.measurements().kinetic < 4.5 * mass);
                QVERIFY(centreOf(run.world(), 1).v.y() < -1e-3);
            }
        }
    }

    void fineStepsAreTheParticlesSubsteps()
    {
        const QString rope =
            "set = { %1 }\n[[box]]\nposition = [9, 0.5, 0]\n[[rope]]\npins = [0]\nwind = [0, 0, 2]";
        const SceneRun fine = after(1, rope.arg("substeps = 2, cloth_substeps = 4"));
        const SceneRun whole = after(1, rope.arg("substeps = 8"));
        VERIFY_NEAR((fine.world().particles.back().x - whole.world().particles.back().x).norm(), 0, 1e-6);
    }

    void atTwoRatesClothStillCarriesABody()
    {
        const SceneRun run = after(
            6,
            "set = { substeps = 2, cloth_substeps = 4 }\n[[sphere]]\nradius = 0.3\nposition = [0, 2.35, 0]\n"
            "[[cloth]]\npoints = [12, 12]\npins = [[0, 0], [11, 0], [0, 11], [11, 11]]\ndrag = 5");
        VERIFY_NEAR(run.measurements().support, 9.8 / 60, 0.02 * 9.8 / 60);
        QVERIFY(run.measurements().penetration < 0.002);
    }
};

const bool materialsTestRegistered = registerSuite<MaterialsTest>("materials");

} // namespace dtlab

#include "materials_test.moc"
