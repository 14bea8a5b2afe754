#include "app/arguments.h"

#include "app/command_words.h"
#include "core/base/text.h"
#include "core/experiment/figure_keys.h"

#include <QString>

#include <CLI/CLI.hpp>

#include <algorithm>

namespace dtlab {
namespace {

Node textNode(const std::string& key, const std::string& text, const std::string& option)
{

    return {.kind = Node::Kind::Text, .key = key, .text = text, .place = {option}};
}

/// Declares the options, and stores what they are given in an Arguments.
class Grammar {
public:
    explicit Grammar(Arguments& arguments) : arguments_(arguments)
    {
        app_.set_version_flag("--version", "dtlab " DTLAB_VERSION);
        app_.require_subcommand(0, 1);
        app_.allow_extras();
        app_.option_defaults()->take_last();
        addFile(app_);
        app_.add_option("--lesson", arguments.lesson, "Open this lesson: an id, or a folder")
            ->type_name("ID");
        addKey(app_, "--scene", "scene", "ID", "Open this scene");
        addKey(app_, "--system", "system", "ID", "Open this system in the Lab");
        addList(app_, "--fault", "faults", "ID", "With --scene: a fault to switch on", true);
        addEngine(app_);
        app_.add_flag("--play", arguments.play, "Start playing, at real time");
        app_.add_flag("--present", arguments.present, "Start full screen, for a lecture");
        app_.add_option("--talk", arguments.talk, "Present a talk: a file, or `lecture` for the built-in one")
            ->type_name("ID");
        addLooks(app_);

        addCommand("list", "List what is built in")
            .add_option("WHAT", arguments.operand,
                        "methods, systems, scenes, charts, faults, checks or lessons");

        CLI::App& run = addExperimentCommand("run", "Run an experiment, and print its table as CSV");
        addValue(run, "--every", arguments.every, "N", "Print every Nth step, and always the last");
        run.add_flag("--states", arguments.states, "For a scene: print its whole state, as lines of JSON");
        run.add_flag("--stats", arguments.stats,
                     "Report each run's steps, rejections and evaluations on stderr");
        run.add_option("--record", arguments.record, "For a scene: also save the run, for `dtlab replay`")
            ->type_name("FILE");

        addEngine(run);

        addExport();
        addCheck();
        CLI::App& starter =
            addCommand("starter", "Write out a small engine to start from, or an adapter for a real one");
        starter.add_option("WHICH", arguments.operand, "python, cpp, javascript, bullet, ode or rapier");
        starter.add_option("-o,--output", arguments.output, "The file to write")->type_name("FILE");
        addCommand("replay", "Run a recording again, and name the first step that differs")
            .add_option("RECORDING", arguments.operand, "From `dtlab run --record`, or saved in the window");
        CLI::App& grade =
            addCommand("grade", "Measure a method's order, stability and mistakes by running it");
        grade.add_option("METHOD", arguments.files, "Files of code, rules or tableaux, or ids")->take_all();
        addNames(grade);
        grade.add_option("--expect", arguments.expect, "Pass only what matches this built-in method")
            ->type_name("ID");
        grade.add_flag("--json", arguments.json, "Print JSON")
            ->excludes(grade.add_flag("--csv", arguments.csv, "Print a row for each"));
        addTableFile(grade);

        CLI::App& identify =
            addExperimentCommand("identify", "Tell which integrator made a log of t, x and perhaps v");
        identify.get_option("FILE")->description("The log: a table in text");
        addRepeated(identify, "--fit", "NAME", "A parameter to fit; may be repeated",
                    [this](const std::vector<std::string>& names) {
                        arguments_.fit = split(joined(names, ","), ',');
                    });
        identify
            .add_option("--columns", arguments.columns, "Of t, x and perhaps v, by name or by number from 1")
            ->type_name("T,X[,V]");
        identify.add_flag("--json", arguments.json, "Print JSON");
        CLI::App& mark = addCommand("mark", "Run a class's answers again, and print one table as CSV");
        mark.add_option("PROGRESS_FILE", arguments.files, "Exported from the course's contents")->take_all();
        mark.add_option("--lesson", arguments.lesson, "Only this lesson: an id, or a folder")
            ->type_name("ID");

        addTableFile(mark);

        CLI::App& verify = addCommand("verify", "Test all that a lesson claims");
        verify.add_option("LESSON_FOLDER", arguments.operand,
                          "Or an id; by default, every lesson of the course");
        verify.add_option("--step", arguments.step, "Only this step")->type_name("ID");
        verify.add_flag("--values", arguments.values, "Print every measurement that is taken");
    }

    void parse(std::vector<std::string> words)
    {
        separateEmptyValues(words);
        std::ranges::reverse(words); // CLI11 takes them from the back.
        try {
            app_.parse(std::move(words));
            arguments_.files = withWildcardsExpanded(arguments_.files);
            const CLI::App& command = app_.get_subcommands().empty() ? app_ : *app_.get_subcommands()[0];
            arguments_.command = &command == &app_ ? "" : command.get_name();
            arguments_.csv = arguments_.csv || !arguments_.tableFile.empty();
            checkLeftovers(command);
            if (arguments_.command == "export" && !arguments_.theme.empty())
                takeFigureKey("theme", arguments_.theme, "--theme");
        } catch (const CLI::CallForHelp&) {
            arguments_.help = app_.help();
        } catch (const CLI::CallForVersion& version) {
            arguments_.help = version.what() + std::string("\n");
        } catch (const CLI::ParseError& error) {
            arguments_.mistake = verbatim(error.what());
        }
    }

private:
    /// Turns `--title=` into `--title ""`. Or CLI11 would take the next option for its value.
    void separateEmptyValues(std::vector<std::string>& words)
    {
        std::vector<CLI::App*> commands = app_.get_subcommands(nullptr);
        commands.push_back(&app_);
        for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
            if (!word->starts_with("--") || word->find('=') != word->size() - 1)
                continue;
            const std::string name = word->substr(0, word->size() - 1);
            const auto takesValue = [&](CLI::App* command) {
                const CLI::Option* option = command->get_option_no_throw(name);
                return option && option->get_items_expected_min() > 0;
            };
            if (std::ranges::any_of(commands, takesValue)) {
                *word = name;
                word = words.insert(word + 1, "");
            }
        }
    }

    void addTableFile(CLI::App& command)
    {
        command
            .add_option("-o,--output", arguments_.tableFile,
                        "Write the table to a .csv file that a spreadsheet opens")
            ->type_name("FILE");
        if (CLI::Option* json = command.get_option_no_throw("--json"))
            json->excludes("--output");
    }

    void addEngine(CLI::App& command)
    {
        addRepeated(command, "--engine", "COMMAND", "An engine of your own: its command, or a script FILE.js",
                    [this](const std::vector<std::string>& commands) { arguments_.engines = commands; });
    }

    void addCheck()
    {
        CLI::App& command = addExperimentCommand(
            "check", "Run the debug checklist under a scene's settings, or on your own engine");
        addEngine(command);
        command
            .add_option("--each", arguments_.files,
                        "Check each of these files as an engine, or as the {} in its command")
            ->type_name("FILE")
            ->take_all();
        command
            .add_option("--save-inputs", arguments_.inputsFolder,
                        "Also save what the engine is sent for each check")
            ->type_name("FOLDER");
        command.add_flag("--json", arguments_.json, "Print JSON")
            ->excludes(command.add_flag("--csv", arguments_.csv, "Print a row for each engine"));
        addTableFile(command);
    }

    void addExport()
    {
        CLI::App& command =
            addExperimentCommand("export", "Draw an experiment's charts, or a lesson, into a file");
        addEngine(command);
        addList(command, "--chart", "charts", "KIND[,KIND...]", "Which charts; see `dtlab list charts`",
                true);
        addList(command, "--plot", "plot", "EXPR", "What the time chart shows; may be repeated", false);
        command
            .add_option("-o,--output", arguments_.output,
                        "A .png, .svg, .pdf, .gif, .mp4, .csv, .tex or .html; or a FOLDER/")
            ->type_name("FILE");
        command
            .add_option("--lesson", arguments_.lesson,
                        "An id, a folder or all: as a .pdf, an .html page, or a FOLDER/ of figures")
            ->type_name("ID");
        command.add_option("--talk", arguments_.talk, "A file, or `lecture`: as a .pdf or an .html page")
            ->type_name("FILE");
        command.add_flag("--no-answers", arguments_.noAnswers,
                         "Of a lesson or a talk: leave its questions open");
        command.add_flag("--students", arguments_.students,
                         "Of your own lesson: a copy without solutions, to a FOLDER");

        const auto value = [&](const std::string& option, const std::string& type, const std::string& help) {
            command
                .add_option_function<std::string>(
                    option,
                    [this, option](const std::string& text) {
                        takeFigureKey(option.substr(2), text, option);
                    },
                    help)
                ->type_name(type);
        };
        const auto flag = [&](const std::string& option, const std::string& help) {
            command.add_flag_callback(
                option, [this, option] { takeFigureKey(option.substr(2), "true", option); }, help);
        };
        value("--preset", "WORD", "slide, paper, paper-wide or web");
        value("--size", "WxH", "1600x900 by default; or as in 86x65mm, or a width alone");
        value("--dpi", "N", "Pixels to an inch of print; 96 by default");
        value("--font-size", "PT", "Of the axes' names; by default in proportion");
        value("--columns", "N", "Of the grid of charts");
        value("--moment", "T", "Stop time here");
        value("--seconds", "T", "How long an animation lasts");
        value("--legend", "WORD", "above, below, curves, none, or a corner such as top-left");
        value("--legend-in", "KIND", "The chart that holds it; by default the last");
        command.add_flag_callback(
            "--no-reference", [this] { takeFigureKey("reference", "false", "--no-reference"); },
            "Without the true solution's curve");
        command.add_flag_callback(
            "--no-markers", [this] { takeFigureKey("markers", "false", "--no-markers"); }, "Plain lines");
        flag("--serif", "TeX's typeface, fine lines and a closed frame, as in a journal");
        flag("--transparent", "No background");
        flag("--greyscale", "No colour");
        flag("--quiet-exits", "No words where a curve leaves the frame");
        flag("--panel-marks", "Mark the charts (a), (b) ...");
        addRepeated(command, "--figure", "KEY=VALUE",
                    "Such as phase.x=-2,2 or 'phase.y_label=$\\dot x$' or title=; may be repeated",
                    [this](const std::vector<std::string>& texts) {
                        for (const std::string& text : texts)
                            if (const auto parts = nameAndValue(text, "--figure"))
                                takeFigureKey(parts->first, parts->second, "--figure " + parts->first);
                    });
    }

    void takeFigureKey(std::string key, const std::string& text, const std::string& option)
    {
        if (key.find('.') == std::string::npos)
            std::ranges::replace(key, '-', '_');
        addFigureEntry(arguments_.figure, key, text, {option});
    }

    std::optional<std::pair<std::string, std::string>> nameAndValue(const std::string& typed,
                                                                    const std::string& option)
    {
        const std::string text = QString::fromStdString(typed).replace("＝", "=").toStdString();
        const std::size_t equals = text.find('=');
        if (equals != std::string::npos)
            return std::pair(std::string(trimmed(text.substr(0, equals))), text.substr(equals + 1));
        arguments_.mistake = phrase("Write NAME=VALUE, not “%1”.").arg(text).at({option});
        return std::nullopt;
    }

    CLI::App& addCommand(const std::string& name, const std::string& summary)
    {
        CLI::App& command = *app_.add_subcommand(name, summary);
        addLooks(command);
        return command;
    }

    CLI::App& addExperimentCommand(const std::string& name, const std::string& summary)
    {
        CLI::App& command = addCommand(name, summary);
        addFile(command);
        addKey(command, "--system", "system", "ID", "A built-in system; see `dtlab list systems`");
        addList(command, "--equation", "equations", "TEXT",
                "An equation, such as \"x'' = -x\"; may be repeated", false);
        addKey(command, "--scene", "scene", "ID", "A built-in scene; see `dtlab list scenes`");
        addList(command, "--method", "methods", "METHOD[,METHOD...]",
                "Ids, or paths of files of code, rules or tableaux; may be repeated", true);
        addNames(command);
        addKey(command, "--dt", "dt", "EXPR", "The step, such as 0.35 or 1/60");
        addKey(command, "--steps", "steps", "N", "How many steps to take");
        addKey(command, "--duration", "duration", "T", "Or how long to run");
        addKey(command, "--tolerance", "tolerance", "E", "Adapt the step, to a local error of E (1 + |y|)");
        addKey(command, "--atol", "atol", "A", "With --tolerance: allow A + E |y| instead");
        addKey(command, "--precision", "precision", "WORD", "double or single");
        addKey(command, "--direction", "direction", "WORD", "forward, backward or there-and-back");
        command.add_flag_callback(
            "--equal-cost",
            [this] { arguments_.keys.items.push_back(textNode("equal_cost", "true", "--equal-cost")); },
            "Give costlier methods longer steps, for about one evaluation in each dt");
        addRepeated(command, "--set", "NAME=VALUE",
                    "A parameter, a start value or a scene's setting; may be repeated",
                    [this](const std::vector<std::string>& texts) { takeSettings(texts); });
        addList(command, "--fault", "faults", "ID", "A fault to switch on; see `dtlab list faults`", true);
        addKey(command, "--title", "title", "TEXT", "The title of the figure");
        return command;
    }

    void addNames(CLI::App& command)
    {
        command.add_option("--names", arguments_.names, "Which names are x, v and dt in pasted code")
            ->type_name("x=NAME,v=NAME,dt=NAME");
    }

    void addFile(CLI::App& command)
    {
        command.add_option("FILE", arguments_.operand,
                           "An experiment file, or a PNG or SVG that dtlab exported");
    }

    void addLooks(CLI::App& command)
    {
        command.add_option("--language", arguments_.language, alternatives(languageCodes()).text())
            ->type_name("WORD");
        command.add_option("--theme", arguments_.theme, "light, dark or projector")->type_name("WORD");
    }

    static void addValue(CLI::App& command, const std::string& option, std::optional<Node>& target,
                         const std::string& type, const std::string& help)
    {
        command
            .add_option_function<std::string>(
                option,
                [&target, option](const std::string& text) {
                    target = textNode(option.substr(2), text, option);
                },
                help)
            ->type_name(type);
    }

    void addKey(CLI::App& command, const std::string& option, const std::string& key, const std::string& type,
                const std::string& help)
    {
        command
            .add_option_function<std::string>(
                option,
                [this, option, key](const std::string& text) {
                    arguments_.keys.items.push_back(textNode(key, text, option));
                },
                help)
            ->type_name(type);
    }

    void addList(CLI::App& command, const std::string& option, const std::string& key,
                 const std::string& type, const std::string& help, bool splitsAtCommas)
    {
        addRepeated(command, option, type, help, [=, this](const std::vector<std::string>& texts) {
            Node list{.kind = Node::Kind::List, .key = key, .place = {option}};
            for (const std::string& text : texts)
                for (const std::string& part : splitsAtCommas ? itemsOfList(text) : std::vector{text})
                    list.items.push_back(textNode(key, std::string(trimmed(part)), option));
            arguments_.keys.items.push_back(list);
        });
    }

    static void addRepeated(CLI::App& command, const std::string& option, const std::string& type,
                            const std::string& help,
                            const std::function<void(const std::vector<std::string>&)>& take)
    {
        command.add_option_function<std::vector<std::string>>(option, take, help)
            ->type_name(type)
            ->allow_extra_args(false)
            ->take_all();
    }

    void takeSettings(const std::vector<std::string>& texts)
    {
        Node table{.key = "set", .place = {"--set"}};
        for (const std::string& text : texts)
            if (const auto parts = nameAndValue(text, "--set"))
                table.items.push_back(
                    textNode(parts->first, parts->second, "--set " + parts->first + '=' + parts->second));
        arguments_.keys.items.push_back(table);
    }

    void checkLeftovers(const CLI::App& command)
    {
        std::vector<std::string> commands;
        for (const CLI::App* each : app_.get_subcommands(nullptr))
            commands.push_back(each->get_name());
        const std::string& first = arguments_.operand;
        const bool meantAsCommand = &command == &app_ && !first.empty() &&
                                    first.find_first_of("./\\") == std::string::npos &&
                                    !isExistingPath(first);
        if (meantAsCommand) {
            arguments_.mistake =
                withSuggestion(phrase("There is no command or file “%1”.").arg(first), first, commands);
            return;
        }

        const std::vector<std::string> leftovers = app_.remaining(true);
        if (leftovers.empty())
            return;
        std::vector<std::string> options;
        for (const CLI::Option* option : command.get_options())
            for (const std::string& name : option->get_lnames())
                options.push_back("--" + name);
        const std::string word = leftovers[0].substr(0, leftovers[0].find('='));
        arguments_.mistake =
            word.starts_with('-')
                ? withSuggestion(phrase("There is no option “%1” here.").arg(word), word, options)
                : phrase("Unexpected “%1”. Put an equation in quotes, and repeat --set for each value.")
                      .arg(leftovers[0]);
    }

    Arguments& arguments_;
    CLI::App app_{"See how simulations step through time. Without a command, opens the window.", "dtlab"};
};

} // namespace

Arguments parseArguments(int argc, char** argv)
{
    Arguments arguments;
    Grammar(arguments).parse(wordsOf(argc, argv));
    return arguments;
}

} // namespace dtlab
