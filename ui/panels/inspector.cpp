#include "ui/panels/inspector.h"

#include "ui/panels/key_form.h"
#include "ui/picture/mesh.h"
#include "ui/scene/scene_view.h"
#include "ui/text/language.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/parts.h"

#include <tuple>

namespace dtlab {
namespace {

Node numberKey(const std::string& key, double value)
{
    return {.kind = Node::Kind::Number, .key = key, .number = value};
}

bool hasKey(const Node& table, const std::string& key)
{
    return std::ranges::count(table.items, key, &Node::key) > 0;
}

/// A file leaves some keys out until they are used. The form offers them all.
Node keysToShow(const Scene& scene, int object)
{
    Node keys = objectKeys(scene, object);
    std::erase_if(keys.items,
                  [](const Node& entry) { return entry.key == "label" || entry.key == "colour"; });
    keys.items.insert(
        keys.items.begin() + 1,
        {.kind = Node::Kind::Text, .key = "colour", .text = colourOf(scene, object).name().toStdString()});
    if (hasKey(keys, "drag") && !hasKey(keys, "wind"))
        keys.items.insert(
            std::ranges::find(keys.items, "drag", &Node::key) + 1,
            {.kind = Node::Kind::List, .key = "wind", .items = std::vector(3, numberKey("wind", 0))});
    return keys;
}

} // namespace

Inspector::Inspector(const Theme& theme, SceneSession& session)
    : session_(session),
      objects_(makeCombo(say("Object"))),
      mover_(makeParagraph({}, theme.font(12), "quiet")),
      form_(new KeyForm(theme, [this](const Node& keys) { return apply(keys); })),
      copy_(makeIconButton(theme, Icon::Copy, say("Duplicate the object"))),
      delete_(makeIconButton(theme, Icon::Bin, say("Delete the object"))),
      undo_(makeIconButton(theme, Icon::Undo, say("Undo"), QKeySequence::Undo)),
      redo_(makeIconButton(theme, Icon::Redo, say("Redo"), QKeySequence::Redo))
{
    QVBoxLayout* column = makeColumn(this, {14, 8, 14, 12}, 6);
    column->addLayout(makeRow({makeHeading(theme, say("Add")), nullptr, undo_, redo_}, 0));
    auto* kinds = new FlowLayout(5);
    for (const QString& name : {say("Box"), say("Sphere"), say("Cloth"), say("Rope"), say("Soft body")}) {
        QPushButton* button = makeButton(name);
        button->setFont(theme.font(13));
        button->setStyleSheet("padding: 5px 7px");
        connect(button, &QPushButton::clicked, this,
                [this, kind = static_cast<ObjectKind>(kinds->count())] { add(kind); });
        kinds->addWidget(button);
    }
    column->addLayout(kinds);
    column->addSpacing(6);
    objects_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QHBoxLayout* row = makeRow({objects_, copy_, delete_}, 2);
    row->setStretch(0, 1);
    column->addLayout(row);
    column->addWidget(mover_);
    column->addWidget(form_);
    column->addStretch();

    connect(objects_, &QComboBox::activated, &session.player(), &ScenePlayer::track);
    connect(copy_, &QToolButton::clicked, this,
            [this] { add(kindOf(session_.scene(), chosen()), objectKeys(session_.scene(), chosen())); });
    connect(delete_, &QToolButton::clicked, this, &Inspector::remove);
    connect(undo_, &QToolButton::clicked, &session, &SceneSession::undo);
    connect(redo_, &QToolButton::clicked, &session, &SceneSession::redo);
    connect(&session, &SceneSession::changed, this, &Inspector::showObjects);
    connect(&session.player(), &ScenePlayer::viewChanged, this, [this] {
        if (chosen() != objects_->currentIndex())
            showChosen();
    });
    showObjects();
}

int Inspector::chosen() const
{
    const int tracked = session_.watchedCheck() ? 0 : session_.player().view().tracked;
    return std::min(tracked, session_.scene().objectCount() - 1);
}

void Inspector::showObjects()
{
    QStringList names;
    for (int object = 0; object < session_.scene().objectCount(); ++object)
        names.append(worded(labelOf(session_.scene(), object)));
    objects_->clear();
    objects_->addItems(names);
    undo_->setEnabled(session_.canUndo());
    redo_->setEnabled(session_.canRedo());
    showChosen();
}

void Inspector::showChosen()
{
    const int object = chosen();
    objects_->setCurrentIndex(object);
    copy_->setEnabled(object >= 0);
    delete_->setEnabled(object >= 0);
    mover_->setText(object >= 0 ? moverOf(session_.scene(), object) : say("The scene is empty."));
    form_->setKeys(object >= 0 ? keysToShow(session_.scene(), object) : Node());
}

/// It appears above all that is under the middle of the view; a copy, above its original.
void Inspector::add(ObjectKind kind, const std::optional<Node>& like)
{
    const World& world = session_.player().run().world();
    const Vec3 spot = like ? positionOf(session_.scene(), chosen()) : session_.player().view().target;
    const auto isUnder = [&](const Vec3& x, const Vec3& extent) {
        return std::abs(x.x() - spot.x()) < extent.x() + 0.5 && std::abs(x.z() - spot.z()) < extent.z() + 0.5;
    };
    double top = 0;
    for (const Body& body : world.presentBodies())
        if (const Vec3 extent = body.axes.cwiseAbs() * body.halfSize; isUnder(body.x, extent))
            top = std::max(top, body.x.y() + extent.y());
    for (const Particle& particle : world.particles)
        top = isUnder(particle.x, Vec3::Zero()) ? std::max(top, particle.x.y()) : top;

    const Result<void> added = session_.editObjects(
        "added " + std::to_string(session_.scene().objectCount()), [&](Experiment& experiment, Scene& scene) {
            const int object = experiment.view.tracked = insertObject(scene, experiment.view, kind);
            Node keys = like.value_or(Node());
            std::erase_if(keys.items,
                          [](const Node& entry) { return entry.key == "name" || entry.key == "label"; });
            return setObjectKeys(scene, object, keys).map([&] {
                moveObject(scene, object, Vec3(spot.x(), top + 0.55, spot.z()) - positionOf(scene, object));
                if (top + 1 > experiment.view.target.y() + experiment.view.distance / 4.5)
                    experiment.view.distance = 0; // Stand back, to see it.
            });
        });
    if (!added)
        showProblem(this, added.error());
}

void Inspector::remove()
{
    std::ignore = session_.editObjects("removed " + std::to_string(session_.scene().objectCount()),
                                       [&](Experiment& experiment, Scene& scene) -> Result<void> {
                                           removeObject(scene, experiment.view, chosen());
                                           return {};
                                       });
}

Result<void> Inspector::apply(Node keys)
{
    if (hasKey(keys, "name")) // Or the old label would hide the new name.
        keys.items.push_back({.kind = Node::Kind::Text, .key = "label"});
    return session_.editObjects(
        keys.items[0].key, [&](Experiment&, Scene& scene) { return setObjectKeys(scene, chosen(), keys); });
}

} // namespace dtlab
