#include "core/base/text.h"
#include "core/code/read_code.h"
#include "core/grading/grade.h"
#include "core/grading/test_runs.h"
#include "tests/support/experiments.h"
#include "tests/support/loops.h"

#include <QRegularExpression>

#include <rapidcheck.h>

namespace dtlab {
namespace {

Method pasted(const QString& text)
{
    return must(readMethodFile(text.toStdString(), "loop.txt"));
}

QString rolesOf(const Method& method)
{
    QStringList roles;
    for (const auto& [role, name] : method.rule.reading.roles)
        roles.append(QString::fromStdString(role) + "=" + QString::fromStdString(name));
    return roles.join(' ');
}

QString linesAndWords(const std::vector<Finding>& findings)
{
    QString all;
    for (const auto& [line, message] : findings)
        all += QString("%1: %2\n").arg(line).arg(message.text().c_str());
    return all;
}

/// All that a card is measured from, under a force that depends on everything.
std::vector<double> behaviourOf(const Method& method)
{
    static const System system = testSystem("x'' = -sin(x) - 0.3 v + cos(t)", {{"x", 1}, {"v", 0.4}});
    return positionsAfter(method, system, {0.1, 0.1, 0.2, 0.05});
}

template <class T>
T oneOf(const std::vector<T>& choices)
{
    return *rc::gen::resize(100, rc::gen::elementOf(choices));
}

/// The statements, whose names are $1 and so on, in a random language, with random names and spaces.
QString disguised(QString statements)
{
    const auto owner = oneOf<QString>({"", "this.", "self.", "item->", "items[k]."});
    QStringList names{"q",      "velocity", "x", "v",    "force", "z9", "Position",
                      "speed_", "w",        "a", "位移", "tmp",   "u"};
    for (int slot = 9; slot > 0; --slot) {
        const QString name =
            names.takeAt(*rc::gen::resize(100, rc::gen::inRange(0, static_cast<int>(names.size()))));
        statements.replace("$" + QString::number(slot), (slot <= 3 ? owner : "") + name + "_");
    }
    statements.replace("$h", oneOf<QString>({"dt", "k7", "Time.deltaTime", "cfg.span"}));
    statements.replace(" * ", oneOf<QString>({"*", " * ", "  *\t"}))
        .replace("0.5", oneOf<QString>({"0.5", ".5f", "5e-1", "(1.0/2)"}));
    const QStringList lines = statements.split("; ");
    return oneOf<QString>(
        {lines.join("\n"), lines.join("; "), "void tick()\n{\n\t" + lines.join(";  // x += v\n\t") + ";\n}",
         "def tick(self):\n    # v = 0\n    for k in range(n):\n        " + lines.join("\n\n        "),
         "for k = 1:n\n" + lines.join("; % note\n") + ";\nend",
         "while (true) { if (on) { " + lines.join("; /* ; */ ") + "; } }"});
}

} // namespace

class PastedTest : public QObject {
    Q_OBJECT

private slots:
    void readsLoopsOfEveryLanguage()
    {
        for (const PastedLoop& loop : pastedLoops()) {
            const Method method = pasted(loop.text);
            const ReportCard card = measureCard(method);
            QCOMPARE(loop.name + (": " + rolesOf(method)), loop.name + (": " + QString(loop.roles)));
            // The one without a name is Forest and Ruth's.
            QVERIFY2(*loop.method ? std::ranges::count(card.matches, loop.method) == 1
                                  : card.symplectic && card.order > 3.8,
                     loop.name);
        }
    }

    void findsMistakesAtTheUsersLines_data()
    {
        QTest::addColumn<QString>("findings");
        const auto row = [](const char* text, const char* findings) {
            QTest::newRow(text) << QString(findings);
        };
        row("x += v*dt\nv += a*dt",
            R"(^2: A bare a .* Forward Euler, which does not graduate. Write a\(x\))");
        row("// step\npos += vel*h\nvel += acc*h", "^2: The position moves by the old velocity");
        row("v += a*dt\nv *= 0.999\nx += v*dt", "^2: .* frame rate.* 97%.* 88.7%[^\n]*\n$");
        row("v += a\nv *= 0.999\nx += v*dt",
            "^2: .* frame rate.*\n1: Apart from that damping: A factor dt is missing");
        row("vel.add(acc);\npos.add(vel);", "^2: The position moves by v, not.*\n1: A factor dt is missing");
        row("m = (p - old)*drag\nold = p\np += m + g*dt*dt", "^1: .* frame rate");
        row("p = dt*f(t, y)\nq = dt*f(t + dt/2, y + dt/2*p)\ny = y + q", "^2: There is a factor dt too many");
        row("k1 = g(t, u)\nk2 = g(t + h/2, u + k1/2)\nu += h*k2", "^2: A factor dt is missing");
        row("dv = acc*dt*dt;\nvel += dv;\npos += vel*dt;", "^1: There is a factor dt too many");
        row("vel += 0.5*acc*dt;\npos += vel*dt;", "^1: The weights of the force add up to 0.5");
        row("old = pos;\npos += pos - old + acc*dt*dt;", "^1: x_prev ends up");
        row("next = r + u*h + g*h*h/2\nfresh = field()\nu += (g + fresh)*h/2\nr = next\ng = fresh",
            "^2: .* a step late");
        row("q += u*h + g*h*h/2\nu += g*h", "^2: This is exact only for a constant force");
        row("vel += acc*dt;\nfindForces();\npos += vel*dt;", "a step late");
    }

    void findsMistakesAtTheUsersLines()
    {
        QFETCH(QString, findings);
        const QString found = linesAndWords(grade(pasted(QTest::currentDataTag())).findings);
        QVERIFY2(found.contains(QRegularExpression(findings)), qPrintable(found));
    }

    void aBareForceGraduatesOnlyIfBothReadingsDo()
    {
        const ReportCard card = grade(pasted("x += v*dt\nv += a*dt"));
        QVERIFY(card.passesChecks() && !card.graduated());
        QVERIFY(grade(pasted("x += v*dt\nv += a(x)*dt")).graduated());
    }

    void tellsWhatItLeftOutOrAssumed_data()
    {
        QTest::addColumn<QString>("note");
        const auto row = [](const char* text, const char* note) { QTest::newRow(text) << QString(note); };
        row("vy += g*dt\npy += vy*dt\nif (py > top) { py = top; vy *= -0.9; }", "3: This branch is left out");
        row("vel += acc*dt\nvel = clamp(vel, -top, top)\npos += vel*dt", "2: The limit is left out");
        row("vel += acc*dt\nvel *= friction\npos += vel*dt", "2: The text gives no value for “friction”");
        row("if half == 1:\n  for k in range(n):\n    b[k].u += b[k].acc*h/2\n    b[k].q += b[k].u*h\nelse:\n  for k in range(n):\n    b[k].u += b[k].acc*h/2",
            "5: This branch takes a part of a step too");
        row("vec2 pull = vec2(0.0);\nvel += pull*dt;\npos += vel*dt;", "1: “pull” is set to 0");
        row("u += g*h\nnext = q + u*h\nif (next > pi) next -= 2*pi\nq = next", "3: This branch is left out");
        row("u += g*h\nu = normalize(u)\nq += u*h", "2: Setting the length is left out");
        row("vel += acc*dt\nsettle()\npos += vel*dt", "2: “settle” is not in the text");
        row("vx += ax*dt\nvy += ay\npx += vx*dt\npy += vy*dt", "4: “py” is not stepped as “px” is");
        row("vel.add(acc.mult(dt))\npos.add(vel.mult(dt))", "2: vel.mult(…) is read as leaving");
        row("def first(h):\n  u += g*h/2\n  q += u*h\ndef second(h):\n  u += g*h/2",
            "4: “second” takes a part of a step too");
        row("def one():\n  u += a*h\n  q += u*h\ndef two():\n  q += u*h\n  u += a*h",
            "5: Here is another step");
    }

    void tellsWhatItLeftOutOrAssumed()
    {
        QFETCH(QString, note);
        VERIFY_CONTAINS(linesAndWords(pasted(QTest::currentDataTag()).rule.reading.notes), note);
    }

    void refusesAtTheLine_data()
    {
        QTest::addColumn<QString>("words");
        const auto row = [](const char* text, const char* words) { QTest::newRow(text) << QString(words); };
        row("v = v + a*dt\nx = x + vel*dt", "line 2, column 9: “x” moves by “vel”");
        row("velocity.y += g*delta\nmove_and_slide()", "line 2: The engine moves");
        row("for i in range(n):\n  y[i+1] = y[i] + h*f(t[i+1], y[i+1])",
            "line 2: The new “y” stands on both sides");
        row("u(n+1) = u(n) - q(n+1)*h;\nq(n+1) = q(n) + u(n+1)*h;", "line 1: The new “q” is read here");
        row("vel += acc*dt;\npos += vel * * ) dt;", "line 2: This line cannot be read");
        row("p += s*(q - p)*dt\nq += (p*(r - z) - q)*dt\nz += (p*q - b*z)*dt", "after their update");
        row("var u = Vector2.ZERO\nu.y += g*delta\nq += u*delta", "line 3");
        row("u += g*dt\nq += u*renderTime", "line 2: The position moves over “renderTime”");
        row("float slope(float p, float q) {\n  return p + q;\n}", "line 2");
        row("u += -k*u*w", "could be the step");
        row("k1 = -w*q - d*u\nk2 = -w*(q + h*u/2) - d*k1\nk3 = -w*(q + h*(u + h*k1/2)/2) - d*k2\nq += h*u\nu += h*(k1 + k2 + k3)/3",
            ": The force here is not the formula");
        row("q += u*h\nu += g*h\nu = along(u) + across(u)", "line 3");
        row("p2 = p + h*F(q + h/2*G(p))\nq2 = q + h*G(p + h/2*F(q))\np = p2\nq = q2", "Paste the functions");
        row("a = F(p, q)*h\nb = G(p, q)*h\nc = F(p + a/2, q + b/2)*h\nd = G(p + a, q + b)*h\np += c\nq += d",
            "line 3: This line does not step “p” as line 4");
        row("vel += spring(pos, dt)*dt\npos += vel*dt", "line 1: The step goes into “spring”");
        row("vel = (vel + dt*pull)/(1 + dt*dt*k)\npos += vel*dt", "line 1: This solves for the new state");
    }

    void refusesAtTheLine()
    {
        QFETCH(QString, words);
        VERIFY_CONTAINS(mistakeIn(readMethodFile(QTest::currentDataTag(), "loop.txt")), words);
    }

    /// It is semi-implicit Euler with a step of 1, which is stable up to ω = 2. A swing a second has ω = 2π.
    void aLoopWithNoStepIsUpsetByAStiffSpring()
    {
        const ReportCard card = grade(pasted("vel += acc\npos += vel"));
        VERIFY_NEAR(card.stabilityLimit, 2.0 / 60, 0.001);
        QVERIFY(!card.springHolds());
    }

    /// At 60 Hz the move is damped by 0.99 in each step, and so is the energy.
    void aLoopThatIsTunedTo60HzIsJudgedThere()
    {
        const ReportCard card = grade(pasted("move = (at - was)*0.99\nwas = at\nat += move*dt*60 + pull*dt"));
        VERIFY_NEAR(card.springGrowth, std::pow(0.99, 600) - 1, 1e-6);
        VERIFY_CONTAINS(linesAndWords(card.findings), "dt is missing");
    }

    void aCallsArgumentChoosesItsBranch()
    {
        for (const QString choice : {"k == 1|1|2", "k|true|false", "!k|0|1", "k != 'end'|'begin'|'end'"}) {
            const QStringList parts = choice.split('|');
            const Method method = pasted(
                QString(
                    "void half(k) {\n if (%1) { u += acc*h/2; q += u*h; }\n else { u += acc*h/2; }\n}\nvoid whole() { half(%2); findForces(); half(%3); }")
                    .arg(parts[0], parts[1], parts[2]));
            const ReportCard card = measureCard(method);
            QCOMPARE(std::ranges::count(card.matches, "velocity-verlet"), 1);
            QCOMPARE(card.cost, 1); // The force at the end of a step serves the start of the next.
            QVERIFY(!linesAndWords(method.rule.reading.notes).contains("branch"));
        }
    }

    void namesTheMethod_data()
    {
        QTest::addColumn<QString>("method");
        const auto row = [](const char* text, const char* method) { QTest::newRow(text) << QString(method); };
        // A local and a member of one name are two variables.
        row("def go(self, h):\n  u = self.u + self.g*h\n  self.q += self.u*h\n  self.u = u", "forward-euler");
        row("void go() { u += g*h; q += this.u*h; }", "semi-implicit-euler");
        row("u += g*h\nu = u.normalized() * min(u.length(), top)\nq += u*h\nq = wrapf(q, 0, w)",
            "semi-implicit-euler");
        row("vec3 p = at[i];\nif (far) at[i] = vec3(0, 0, 1);\nelse { u[i] += g*h; at[i] = p + u[i]*h; }",
            "semi-implicit-euler");
        // Excerpts that never set the last position.
        row("const double ratio = dt / dtPrev;\nxNext = x + (x - xPrev) * ratio + a(x) * dt * (dt + dtPrev) / 2;",
            "verlet velocity-verlet");
        row("keep = 1\nxNext = x + keep*(x - xPrev) + a(x)*dt*dt", "verlet velocity-verlet");
        // A drag that knows no position.
        row("m = u + (g - c*u)*h/2\nq += m*h\nu += (g - c*m)*h", "midpoint");
        row("a = drag(u)\nb = drag(u + a*h/2)\nc = drag(u + b*h/2)\nd = drag(u + c*h)\nq += h*(u + (a + b + c)*h/6)\nu += h*(a + 2*b + 2*c + d)/6",
            "rk4");
        row("s = array([w[1], -sin(w[0])])\nw = w + h*s", "forward-euler");
        row("u = move_toward(u, top, g*h)\nq += u*h", "semi-implicit-euler");
        row("function go(q, u, h) {\n let g = pull(q), q2 = [], u2 = [];\n for (let k = 0; k < 3; k++) { q2.push(q[k] + u[k]*h); u2.push(u[k] + g[k]*h); }\n return [q2, u2];\n}",
            "forward-euler");
    }

    void namesTheMethod()
    {
        QFETCH(QString, method);
        QCOMPARE(joined(measureCard(pasted(QTest::currentDataTag())).matches, " "), method.toStdString());
    }

    void whatOnlyLooksLikeAStepIsNotTakenForOne()
    {
        QCOMPARE(rolesOf(pasted("way = goal - q\nu2 = u + way*k\nq2 = q + u2")), "x=q v=u");
        QCOMPARE(rolesOf(pasted("u += (goal - q)*k\nq += u")), "x=q v=u");
        QCOMPARE(pasted("u += (goal - q)*0.1\nu *= 0.9\nq += u").rule.reading.statements("; "),
                 "v = v + a(x); v = 0.9*v; x = x + v");
        QCOMPARE(rolesOf(pasted("q += u*h;\nif (fast) u *= pow(c, h); else u *= 0;")), "x=q v=u dt=h");
    }

    void theComponentsOfAListAreItsMembers()
    {
        const char* loop =
            "V t = {p[0], p[1]};\np[0] = 2*p[0] - o[0] + f[0]*dt*dt;\np[1] = 2*p[1] - o[1] + f[1]*dt*dt;\no[0] = t[0];\no[1] = t[1];";
        QCOMPARE(linesAndWords(pasted(loop).rule.reading.notes), "");
    }

    void anArrayMayBeCalledVar()
    {
        QCOMPARE(pasted("for (i = 0; i < n; i++) { val[i] += acc[i]*h; var[i] += val[i]*h; }")
                     .rule.reading.statements("; "),
                 "v = v + a(x)*dt; x = x + v*dt");
    }

    void variablesThatStandForEachOtherAreNoTrap()
    {
        for (const char* detour : {"link = link.next", "spare = link; link = other; other = spare"})
            QCOMPARE(rolesOf(pasted(QString(detour) + "\nu += link.pull*dt\nq += u*dt")), "x=q v=u dt=dt");
    }

    void vectorFunctionsOfCAreArithmetic()
    {
        const char* loop =
            "vec2_sub(move, at, was);\nvec2_assign(was, at);\nvec2_multiply_f(acc, acc, dt*dt);\nvec2_add(at, at, move);\nvec2_add(at, at, acc);\nvec2_zero(acc);";
        QCOMPARE(std::ranges::count(grade(must(readMethodFile(loop, "loop.c"))).matches, "verlet"), 1);
    }

    void namesSettleWhatTheFlowLeavesOpen()
    {
        const auto named = [](const char* text, const char* names) {
            return withNames(text, names, {"--names"});
        };
        QCOMPARE(rolesOf(pasted(must(named("u += -k*u*w", "dt=w")).c_str())), "y=u dt=w");
        const std::string both = must(named("b += f*h\nd += g\na += b*h\nc += d*h", "x=a"));
        QCOMPARE(rolesOf(pasted(must(named(both.c_str(), "x=c,v=d")).c_str())), "x=c v=d dt=h");
        VERIFY_CONTAINS(mistakeIn(readRule(must(named(both.c_str(), "v=g")), "")), "does not flow");
        VERIFY_CONTAINS(mistakeIn(named("", "pos=x")), "no role “pos”");
    }

    void renamingAndReformattingNeverChangeTheCard()
    {
        const std::vector<std::pair<QString, QString>> loopsAndRules{
            {"$2 += $3 * $h; $1 += $2 * $h", "v += a(x)*dt; x += v*dt"},
            {"$1 += $2 * $h; $2 = $2 + $h * $3 / $4", "x += v*dt; v += a(x_old)*dt"},
            {"$1 += $2 * $h; $2 -= $4 * $1 * $h", "x += v*dt; v += a(x, v, t + dt)*dt"},
            {"$2 += $3 * $h; $2 *= 0.98; $1 += $2 * $h", "v += a(x)*dt; v *= 0.98; x += v*dt"},
            {"$4 = $1; $1 = 2 * $1 - $2 + $3 * $h * $h; $2 = $4", "x = 2*x - x_prev + a(x)*dt*dt"},
            {"$2 += 0.5 * $h * $5($1); $1 += $h * $2; $2 += 0.5 * $h * $5($1)",
             "v += a(x)*dt/2; x += v*dt; v += a(x, v, t + dt)*dt/2"},
            {"$4 = $h * $5($1); $6 = $h * $5($1 + 0.5 * $4); $1 += $6",
             "y += dt*f(t + dt/2, y + dt/2*f(t, y))"},
        };
        QVERIFY(rc::check([&] {
            const auto [loop, rule] = oneOf(loopsAndRules);
            const std::string text = disguised(loop).toStdString();
            RC_LOG() << text;
            const Result<Method> method = readMethodFile(text, "loop.txt");
            RC_ASSERT(method.has_value());
            RC_ASSERT(std::ranges::equal(behaviourOf(*method), behaviourOf(pasted(rule)),
                                         [](double a, double b) { return std::abs(a - b) < 1e-13; }));
        }));
    }
};

const bool pastedTestRegistered = registerSuite<PastedTest>("pasted");

} // namespace dtlab

#include "pasted_test.moc"
