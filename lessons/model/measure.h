#pragma once

#include "core/base/memo.h"
#include "core/base/progress.h"
#include "core/charts/chart.h"
#include "core/checks/check.h"
#include "core/grading/grade.h"
#include "lessons/model/setup.h"

#include <limits>
#include <memory>
#include <tuple>

namespace dtlab {

/// A named number that a step's text and claims can use. No result is ever typed into a lesson.
struct Measure {
    enum class Kind {
        Derived, ///< An expression of earlier measurements.
        Rows,    ///< An expression of the row, summed up along a run.
        // Of a whole run:
        Finished,   ///< 1 if it got to its end, and 0 if it overflowed or blew up.
        Order,      ///< The fitted order of convergence.
        StableUpTo, ///< The largest dt that keeps the system's rates at the start in the stability region.
        Microscope, ///< An expression of the numbers that the scene's microscope shows.
        Pad,        ///< The axes and the curve of a chart that a question is answered on. It is many numbers.

        // From the grader and the checklist:
        Grade,   ///< An expression of a method's report card.
        Matches, ///< 1 if the method gives the same positions as the built-in one in `ids`.
        Check,   ///< What the check in `ids` measures.
        Failing, ///< How many of the checks in `ids` fail.
    };

    /// How the values of the rows become one number.
    enum class Summary {
        Last,
        Min,
        Max,
        Mean,
        When,  ///< The first time at which it is positive; infinite if never.
        Until, ///< The last such time; 0 if never.
    };

    std::string name;
    Kind kind = Kind::Derived;
    Summary summary = Summary::Last;
    std::string expression;
    std::vector<std::string> ids;
    ChartKind chart = ChartKind::Time; ///< Of a Pad.
    std::string method;                ///< Which curve, by method or ...
    int run = 0;                       ///< ... by number, from 1; by default the first.
    std::string object;                ///< Of a scene; by default the one that it tracks.
    double from = 0;                   ///< Earlier rows do not count.
    bool isOfOurEngine = false;        ///< In a step that has code: measures our engine, and not the script.

    // A side experiment differs from the step's by keys, or by where the controls stand.
    Node with;
    Inputs at;
    bool follows = true; ///< Whether the other controls stand where the learner has put them.
    Place place;
};

/// Boils the values of the rows down to one measurement.
class Reduction {
public:
    explicit Reduction(const Measure& measure) : summary_(measure.summary), from_(measure.from) {}

    /// Whether the value of a row at this time matters, unless it is the last.
    bool wants(double t) const { return summary_ != Measure::Summary::Last && t >= from_; }
    void add(double t, double value);
    double result() const;

private:
    Measure::Summary summary_;
    double from_;
    double count_ = 0;
    std::optional<double> soFar_;
};

inline constexpr double unmeasured = std::numeric_limits<double>::quiet_NaN();

struct SceneLog;

/// Takes measurements. It remembers the slow ones, so that a side experiment is run only once.
class Measurer {
public:
    /// The measurements, with all that is given. If it is cancelled, they mean nothing.
    Result<Values> measure(const std::vector<Measure>& measures, const Setup& setup, const Inputs& inputs,
                           const Progress& progress = {});

    /// Why a script broke down during the last measure(); empty if none did. Its measurements are then
    /// unknown.
    const Message& breakdown() const { return breakdown_; }

    /// As finishedChart() gives it.
    Result<Chart> chartOf(const Experiment& experiment, ChartKind kind, const Progress& progress = {});

private:
    struct Request {
        const Measure& measure;
        const Values& earlier;
        const std::vector<std::string>& objects; ///< All that the step's measurements name.
        const Progress& progress;
    };

    Result<double> ofEquations(const Request& request, const EquationSubject& subject);
    Result<double> ofScene(const Request& request, const SceneSubject& subject);
    Result<double> ofSceneLog(const Request& request, const SceneSubject& subject);
    Result<double> ofMicroscope(const Request& request, const SceneSubject& subject);
    Result<double> ofChecks(const Request& request, const SceneSubject& subject);
    Result<double> ofReportCard(const Request& request, const Method& method);

    double noteBreakdown(const SceneSubject& subject, const Message& why);

    Message breakdown_;
    /// It is not run again, since a loop without end takes seconds each time.
    std::optional<OutsideEngine> broken_;

    using Names = std::vector<std::string>;
    /// By the scene and the objects that were logged.
    Memo<std::pair<SceneSubject, Names>, std::shared_ptr<const SceneLog>> logs_{48};
    /// By the check, the faults, the conditions and the engine.
    Memo<std::tuple<std::string, Names, Conditions, std::optional<OutsideEngine>>, Verdict> verdicts_{1000};
    Memo<Method, ReportCard> cards_{32};
    Memo<SceneSubject, Values> workings_{48};
    Memo<std::pair<Experiment, ChartKind>, Chart> charts_{4};
};

} // namespace dtlab
