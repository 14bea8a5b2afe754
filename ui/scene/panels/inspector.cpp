#include "ui/scene/panels/inspector.h"

#include "core/scenes/edit_attachments.h"
#include "core/scenes/object_keys.h"
#include "core/scenes/variants.h"
#include "ui/document/undo_buttons.h"
#include "ui/scene/movers.h"
#include "ui/scene/panels/attachment_cards.h"
#include "ui/scene/panels/key_form.h"
#include "ui/scene/panels/run_chooser.h"
#include "ui/text/language.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/switch.h"

#include <tuple>

namespace dtlab {

Inspector::Inspector(const Theme& theme, SceneSession& session)
    : session_(session),
      title_(new KeyForm(theme, [this](const Node& keys) { return setTitle(keys); })),
      objects_(makeCombo(say("Object"))),
      mover_(makeParagraph({}, theme.font(12), "quiet")),
      compare_(new Switch(theme, say("A curve of its own in the charts"))),
      form_(new KeyForm(theme, [this](const Node& keys) { return apply(keys); })),
      attachments_(new AttachmentCards(theme, session)),
      copy_(makeIconButton(theme, Icon::Copy, say("Duplicate the object"))),
      delete_(makeIconButton(theme, Icon::Bin, say("Delete the object")))
{
    QVBoxLayout* column = makeColumn(this, {14, 8, 14, 12}, 6);
    const auto [undo, redo] = makeUndoButtons(theme, session);
    column->addWidget(title_);
    column->addLayout(makeRow({makeHeading(theme, say("Add")), nullptr, undo, redo}, 0));
    column->addLayout(makeAddButtons(theme));
    column->addSpacing(6);
    objects_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QHBoxLayout* row = makeRow({objects_, copy_, delete_}, 2);
    row->setStretch(0, 1);
    column->addLayout(row);
    column->addWidget(mover_);
    column->addWidget(compare_);
    column->addWidget(makeRunChooser(session, this));
    column->addWidget(form_);
    column->addWidget(attachments_);
    column->addStretch();

    connect(objects_, &QComboBox::activated, &session.player(), &ScenePlayer::track);
    connect(copy_, &QToolButton::clicked, this, [this] {
        addAbove(positionOf(session_.scene(), chosen()),
                 [this](SceneSubject& subject) { return duplicateObject(subject, chosen()); });
    });
    compare_->setFont(theme.font(13));
    compare_->setToolTip(say("Shift and a click on an object does the same."));
    connect(compare_, &Switch::clicked, this, [this] { session_.player().toggleCompared(chosen()); });
    connect(delete_, &QToolButton::clicked, this, &Inspector::remove);
    connect(&session, &SceneSession::changed, this, &Inspector::showObjects);
    connect(&session, &SceneSession::runChosen, this, &Inspector::showChosen);
    connect(&session.player(), &ScenePlayer::viewChanged, this, [this] {
        if (chosen() != shown_)
            showChosen();
        compare_->setChecked(std::ranges::count(session_.player().view().compared, chosen()) > 0);
    });
    showObjects();
}

QLayout* Inspector::makeAddButtons(const Theme& theme)
{
    auto* buttons = new FlowLayout(5);
    const auto add = [&](const QString& name, const std::function<void()>& act) {
        QPushButton* button = makeButton(name);
        button->setFont(theme.font(13));
        button->setStyleSheet("padding: 5px 7px");
        connect(button, &QPushButton::clicked, this, act);
        buttons->addWidget(button);
        return button;
    };
    for (const Keyword<ObjectKind>& kind : objectKinds())
        add(worded(kind.name), [this, kind = kind.value] {
            addAbove(session_.player().view().target,
                     [kind](SceneSubject& subject) { return insertObject(subject, kind); });
        });
    forBodies_ = {add(say("Joint"), [this] { attachments_->add(attachHinge); }),
                  add(say("Spring"), [this] { attachments_->add(attachSpring); })};
    for (QPushButton* button : forBodies_)
        button->setToolTip(say("On the box or sphere that is chosen"));
    return buttons;
}

Result<void> Inspector::setTitle(const Node& keys)
{
    return session_.editObjects("title", [&](SceneExperiment& experiment) -> Result<void> {
        experiment.title = verbatim(keys.items.front().text);
        experiment.summary = {}; // It was about the scene that this one began as.
        return {};
    });
}

int Inspector::chosen() const
{
    const int tracked = session_.watchedCheck() ? 0 : session_.player().view().tracked;
    return std::min(tracked, session_.scene().objectCount() - 1);
}

void Inspector::showObjects()
{
    std::string title = worded(session_.experiment().title).toStdString();
    title_->setFields({field("title", title).called(phrase("Scene’s title"))});
    QStringList names;
    for (int object = 0; object < session_.scene().objectCount(); ++object)
        names.append(worded(labelOf(session_.scene(), object)));
    objects_->clear();
    objects_->addItems(names);
    showChosen();
}

void Inspector::showChosen()
{
    const int object = shown_ = chosen();
    objects_->setCurrentIndex(object);
    copy_->setEnabled(object >= 0);
    delete_->setEnabled(object >= 0);
    Scene scene = session_.chosenSubject().scene;
    mover_->setText(object >= 0 ? moverOf(scene, object) : say("The scene is empty."));
    if (object >= 0) // A file may leave the colour to the view.
        visitObject(scene, object, [&](ObjectSpec& spec) { spec.colour = colourOf(scene, object); });
    form_->setFields(object >= 0 ? objectFields(scene, object) : Fields());
    compare_->setVisible(object >= 0);
    compare_->setChecked(std::ranges::count(session_.player().view().compared, object) > 0);
    const bool isBody = object >= 0 && object < std::ssize(scene.bodies);
    for (QPushButton* button : forBodies_)
        button->setEnabled(isBody);
    attachments_->showFor(isBody ? object : -1);
}

/// It appears above all that is under the spot.
void Inspector::addAbove(const Vec3& spot, const std::function<int(SceneSubject&)>& insert)
{
    const World& world = session_.player().run().world();
    const auto isUnder = [&](const Vec3& x, const Vec3& extent) {
        return std::abs(x.x() - spot.x()) < extent.x() + 0.5 && std::abs(x.z() - spot.z()) < extent.z() + 0.5;
    };
    double top = 0;
    for (const Body& body : world.presentBodies())
        if (const Vec3 extent = body.axes.cwiseAbs() * body.halfSize; isUnder(body.x, extent))
            top = std::max(top, body.x.y() + extent.y());
    for (const Particle& particle : world.particles)
        top = isUnder(particle.x, Vec3::Zero()) ? std::max(top, particle.x.y()) : top;

    const auto place = [&](SceneSubject& subject) {
        const Scene& before = session_.scene();
        const int object = subject.view.tracked = insert(subject);
        keepColours(before, subject.scene, object);
        const std::string name =
            unusedName(before, keywordFor(kindOf(subject.scene, object), objectKinds()).word, 1);
        visitObject(subject.scene, object, [&](ObjectSpec& spec) { spec.name = name; });
        moveObject(subject.scene, object,
                   Vec3(spot.x(), top + 0.55, spot.z()) - positionOf(subject.scene, object));
        if (top + 1 > subject.view.target.y() + subject.view.distance / 4.5)
            subject.view.distance = 0;             // Stand back, to see it.
        return setObjectKeys(subject, object, {}); // Changes nothing, but checks the limits.
    };
    const Result<void> added =
        session_.editObjects("added " + std::to_string(session_.scene().objectCount()), place);
    if (!added)
        showProblem(this, added.error());
}

void Inspector::remove()
{
    std::ignore = session_.editObjects("removed " + std::to_string(session_.scene().objectCount()),
                                       [&](SceneSubject& subject) -> Result<void> {
                                           removeObject(subject, chosen());
                                           keepColours(session_.scene(), subject.scene, chosen());
                                           return {};
                                       });
}

Result<void> Inspector::apply(Node keys)
{
    const std::string key = keys.items[0].key;
    if (key == "name") // Or the old label would hide the new name.
        keys.items.push_back({.kind = Node::Kind::Text, .key = "label"});
    // An object is known by its name and its colour, so those are the same in every run.
    const std::optional<std::size_t> run =
        key == "name" || key == "colour" ? std::nullopt : session_.chosenRun();
    return session_.editObjects(key, [&](SceneSubject& subject) {
        return changeRun(subject, run,
                         [&](SceneSubject& part) { return setObjectKeys(part, chosen(), keys); });
    });
}

} // namespace dtlab
