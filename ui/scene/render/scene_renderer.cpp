#include "ui/scene/render/scene_renderer.h"

#include "core/base/hot.h"
#include "ui/scene/render/in_parallel.h"
#include "ui/scene/render/raster.h"

namespace dtlab {
namespace {

Vec3f vectorOf(const QColor& colour)
{
    return {colour.redF(), colour.greenF(), colour.blueF()};
}

/// Red, green, blue and one to spare: four floats are one instruction.
using Colour = Eigen::Array4f;

Colour toColour(const Vec3f& rgb)
{
    return {rgb.x(), rgb.y(), rgb.z(), 0};
}

inline QRgb packed(const Colour& colour)
{
    // In this order, the NaN of a world that has blown up comes out as 0.
    const Eigen::Array4i levels = (Colour::Zero().max(colour).min(1.0F) * 255.99F).cast<int>();
    return qRgb(levels[0], levels[1], levels[2]);
}

/// `shade` runs from 0 to 256. Shadows are lit by the sky alone, and so are a little blue.
inline QRgb shadowed(QRgb pixel, int shade)
{
    const auto darker = [shade](int level, int loss) { return level - (level * loss * shade >> 16); };
    return qRgb(darker(qRed(pixel), 128), darker(qGreen(pixel), 118), darker(qBlue(pixel), 95));
}

QRgb* pixelsOf(QImage& image)
{
    return reinterpret_cast<QRgb*>(image.bits());
}

/// Where one row of pixels meets the ground. The camera never rolls, so that is a straight line at one depth.
struct GroundRow {
    float depth;
    Vec3f first;
    Vec3f step;

    GroundRow(const Camera& camera, int row)
    {
        const Vec3f ray =
            camera.forward + static_cast<float>(camera.centre.y() - row - 0.5) / camera.focal * camera.up;
        depth = -camera.eye.y() / ray.y();
        step = depth / camera.focal * camera.right;
        first = camera.eye + depth * ray + static_cast<float>(0.5 - camera.centre.x()) * step;
    }

    bool exists() const { return depth > 0 && depth < 1e12F; }
};

/// How much of each pixel in a row the grid lines across one axis cover.
Eigen::ArrayXf gridLines(const GroundRow& row, const GroundRow& next, const Eigen::ArrayXf& columns, int axis,
                         float spacing)
{
    const Eigen::ArrayXf position = row.first[axis] + columns * row.step[axis];
    const Eigen::ArrayXf footprint =
        1.2F * (std::abs(row.step[axis]) + (next.first[axis] + columns * next.step[axis] - position).abs());
    return (1 - (position - spacing * (position / spacing).rint()).abs() / footprint).max(0.0F) *
           (1 - 5 / spacing * footprint).max(0.0F);
}

} // namespace

QImage SceneRenderer::render(const World& world, const Scene& scene, const View& view, QSize size,
                             Quality quality)
{
    constexpr qint64 mostPixels = 20'000'000;
    const bool supersamples = quality == Quality::Still && 4LL * size.width() * size.height() <= mostPixels;
    const QSize drawn = size.expandedTo({2, 2}) * (supersamples ? 2 : 1);
    const Camera camera(view, drawn);
    const bool hasGround = world.settings.ground && camera.eye.y() > 0;

    const std::array<double, 9> key{view.target.x(),     view.target.y(),      view.target.z(),
                                    view.distance,       view.azimuth,         view.elevation,
                                    1.0 * drawn.width(), 1.0 * drawn.height(), hasGround ? 1.0 : 0.0};
    if (std::exchange(backdropFor_, key) != key || backdrop_.isNull()) {
        image_ = backdrop_ = {};
        backdrop_ = QImage(drawn, QImage::Format_RGB32);
        paintBackdrop(camera, view, hasGround);
        // A fine picture is large, and drawn only once: straight over its backdrop.
        image_ = supersamples ? std::exchange(backdrop_, {}) : QImage(drawn, QImage::Format_RGB32);
    }
    pixels_ = pixelsOf(image_);
    depth_.clear(drawn);

    buildMesh(world, scene, view, mesh_);
    // What has fallen through the floor casts no shadow on it.
    std::erase_if(mesh_.faces, [&](const Mesh::Face& face) {
        return hasGround && std::ranges::all_of(face.corners, [&](int corner) {
                   return mesh_.vertices[corner].position.y() < -0.01F;
               });
    });
    shadows_.cast(mesh_, view, quality == Quality::Still ? 1280 : 560);
    rows_.resize(mesh_.vertices.size());
    std::ranges::transform(mesh_.vertices, rows_.begin(), [&](const Mesh::Vertex& vertex) {
        const Vec3f seen = camera.toCamera(vertex.position);
        return seen.z() > camera.nearest ? static_cast<float>(camera.project(seen).y())
                                         : std::numeric_limits<float>::quiet_NaN();
    });
    constexpr int bandHeight = 4 * DepthBuffer::tileSide;
    inParallel((drawn.height() + bandHeight - 1) / bandHeight, [&](int band) {
        drawBand(camera, hasGround,
                 QRect(0, band * bandHeight, drawn.width(), bandHeight) & QRect({}, drawn));
    });
    smoothEdges();
    return supersamples ? image_.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation) : image_;
}

std::optional<SceneRenderer::Hit> SceneRenderer::hitAt(QPointF share) const
{
    // A rope is thin, so a near miss counts.
    const QPoint aim(static_cast<int>(share.x() * image_.width()),
                     static_cast<int>(share.y() * image_.height()));
    for (int miss = 0; miss <= image_.height() / 80; ++miss) {
        for (const QPoint pixel :
             {aim + QPoint(miss, 0), aim - QPoint(miss, 0), aim + QPoint(0, miss), aim - QPoint(0, miss)}) {
            const std::size_t index = static_cast<std::size_t>(pixel.y()) * image_.width() + pixel.x();
            if (image_.rect().contains(pixel) && depth_.nearness[index] > 0 && depth_.objects[index] >= 0)
                return Hit{depth_.objects[index], 1 / depth_.nearness[index]};
        }
    }
    return std::nullopt;
}

/// A pool of light on a gridded floor that fades into the sky, so there is no horizon to distract.
void SceneRenderer::paintBackdrop(const Camera& camera, const View& view, bool hasGround)
{
    const Colour sky = toColour(vectorOf(theme_.dark ? QColor(0x1A1F2A) : QColor(0xE2E7EE)));
    const Colour floor = toColour(vectorOf(theme_.dark ? QColor(0x454C5C) : QColor(0xF7F7F6)));
    const Colour lines = toColour(vectorOf(theme_.dark ? QColor(0x5A6275) : QColor(0xD8DADD)));
    const auto spacing = static_cast<float>(std::pow(10, std::round(std::log10(view.distance / 12))));
    const auto pool = static_cast<float>(0.75 * view.distance);
    const Vec3f middle(static_cast<float>(view.target.x()), 0, static_cast<float>(view.target.z()));

    const int width = backdrop_.width();
    const Eigen::ArrayXf columns = Eigen::ArrayXf::LinSpaced(width, 0, static_cast<float>(width - 1));
    QRgb* const pixels = pixelsOf(backdrop_);
    inParallel(backdrop_.height(), [&](int row) {
        const GroundRow ground(camera, row);
        const GroundRow next(camera, row + 1);
        QRgb* const pixel = pixels + static_cast<std::size_t>(row) * width;
        if (!hasGround || !ground.exists()) {
            std::fill_n(pixel, width, packed(sky));
            return;
        }
        const auto across = [&](int axis) {
            return ((ground.first[axis] - middle[axis] + columns * ground.step[axis]) / pool).square();
        };
        const Eigen::ArrayXf away = (across(0) + across(2)).min(1e3F);
        const Eigen::ArrayXf lit = 1 / (1 + away.square() * (1 + away));
        const Eigen::ArrayXf line =
            gridLines(ground, next, columns, 0, spacing).max(gridLines(ground, next, columns, 2, spacing));
        for (int column = 0; column < width; ++column)
            pixel[column] = packed(sky + lit[column] * (floor + line[column] * (lines - floor) - sky));
    });
}

void SceneRenderer::drawBand(const Camera& camera, bool hasGround, const QRect& band)
{
    const std::ptrdiff_t first = static_cast<std::ptrdiff_t>(band.top()) * band.width();
    if (!backdrop_.isNull())
        std::copy_n(reinterpret_cast<const QRgb*>(backdrop_.constBits()) + first,
                    band.height() * band.width(), pixels_ + first);
    if (hasGround)
        shadeGround(camera, band);
    const auto isAbove = [&](int corner) { return rows_[corner] < static_cast<float>(band.top() - 3); };
    const auto isBelow = [&](int corner) { return rows_[corner] > static_cast<float>(band.bottom() + 4); };
    for (const Mesh::Face& face : mesh_.faces)
        if (!std::ranges::all_of(face.corners, isAbove) && !std::ranges::all_of(face.corners, isBelow))
            drawFace(camera, face, hasGround, band);
}

DTLAB_HOT void SceneRenderer::shadeGround(const Camera& camera, const QRect& band)
{
    const Eigen::AlignedBox2f& shaded = shadows_.shaded();
    const int width = band.width();
    for (int row = band.top(); row <= band.bottom() && !shaded.isEmpty(); ++row) {
        const GroundRow ground(camera, row);
        if (!ground.exists())
            continue;
        const Eigen::Vector2f first = shadows_.locate(ground.first).head<2>();
        const Eigen::Vector2f step = Eigen::Vector2f(ground.step.x(), ground.step.z()) / shadows_.cellSize();
        QRgb* const pixel = pixels_ + static_cast<std::size_t>(row) * width;
        const auto shadeAt = [&](int column) {
            const Eigen::Vector2f at = first + static_cast<float>(column) * step;
            return static_cast<int>(256 * shadows_.groundShadeAt(at.x(), at.y()));
        };
        // The shade is blurred over several cells, so a sample for every two will do, with straight lines
        // between.
        const int doublings = std::clamp(std::ilogb(2 / step.norm()), 1, 4);
        const int stride = 1 << doublings;
        float start = 0;
        auto end = static_cast<float>(width);
        for (int axis = 0; axis < 2; ++axis) { // Only where the row crosses the cells that have shade.
            const float one = (shaded.min()[axis] - first[axis]) / step[axis];
            const float other = (shaded.max()[axis] - first[axis]) / step[axis];
            start = std::fmax(start, std::fmin(one, other));
            end = std::fmin(end, std::fmax(one, other));
        }
        if (!(start < end))
            continue;
        for (int column = static_cast<int>(start), from = 0; column < static_cast<int>(end);
             column += stride) {
            const int to = shadeAt(column + stride);
            for (int i = 0; from + to > 1 && i < std::min(stride, width - column); ++i)
                pixel[column + i] = shadowed(pixel[column + i], from + ((to - from) * i >> doublings));
            from = to;
        }
    }
}

DTLAB_HOT void SceneRenderer::drawFace(const Camera& camera, const Mesh::Face& face, bool hasGround,
                                       const QRect& band)
{
    const auto vertex = [&](int k) -> const Mesh::Vertex& { return mesh_.vertices[face.corners[k]]; };
    const Vec3f facing =
        (vertex(1).position - vertex(0).position).cross(vertex(2).position - vertex(0).position);
    const bool seenFromBehind = facing.dot(camera.eye - vertex(0).position) < 0;
    if (seenFromBehind && !face.twoSided)
        return;

    // Each of two cuts can add a corner.
    std::array<Corner, 5> polygon;
    int count = 3;
    const Vec3f sun = towardsSun();
    for (int k = 0; k < 3; ++k) {
        const Vec3f normal = vertex(k).normal * (seenFromBehind ? -1 : 1);
        const float sunward = normal.dot(sun);
        const float sky = 0.62F + 0.06F * normal.y() + 0.14F * normal.dot(-camera.forward);
        // Thin cloth glows a little when the sun is behind it. Stepping off the surface keeps it from
        // shadowing itself.
        const float sunlight = sunward > 0 ? 0.42F * sunward : face.twoSided ? -0.2F * sunward : 0;
        const Vec3f lifted = vertex(k).position + (sunward > 0 ? 2.2F : -2.2F) * shadows_.cellSize() * normal;
        polygon[k] << camera.toCamera(vertex(k).position).array(), sky, sunlight,
            shadows_.locate(lifted).array();
    }
    const auto cut = [&](const auto& inside) {
        if (std::all_of(polygon.begin(), polygon.begin() + count,
                        [&](const Corner& corner) { return inside(corner) >= 0; }))
            return;
        const std::array<Corner, 5> whole = polygon;
        const int corners = std::exchange(count, 0);
        for (int k = 0; k < corners && count < 5; ++k) {
            const Corner& from = whole[k];
            const Corner& to = whole[(k + 1) % corners];
            if (inside(from) >= 0)
                polygon[count++] = from;
            if ((inside(from) >= 0) != (inside(to) >= 0) && count < 5)
                polygon[count++] = from + inside(from) / (inside(from) - inside(to)) * (to - from);
        }
    };
    cut([&](const Corner& corner) { return corner[2] - camera.nearest; });
    if (hasGround)
        cut([&](const Corner& corner) {
            return camera.eye.y() + corner[1] * camera.up.y() + corner[2] * camera.forward.y() + 0.002F;
        });
    for (int k = 2; k < count; ++k)
        fill(camera, {polygon[0], polygon[k - 1], polygon[k]}, face, band);
}

DTLAB_HOT void SceneRenderer::fill(const Camera& camera, const std::array<Corner, 3>& corners,
                                   const Mesh::Face& face, const QRect& band)
{
    // Divided by depth, values are linear on the screen.
    std::array<RasterCorner<8>, 3> projected;
    for (int k = 0; k < 3; ++k) {
        const QPointF at = camera.project(corners[k].head<3>());
        projected[k] = {static_cast<float>(at.x()), static_cast<float>(at.y()), corners[k] / corners[k][2]};
        projected[k].values[0] = 1 / corners[k][2];
    }
    const auto [left, right] = std::minmax({projected[0].x, projected[1].x, projected[2].x});
    const auto [top, bottom] = std::minmax({projected[0].y, projected[1].y, projected[2].y});
    depth_.touch(left, top, right, bottom, band);

    const Colour inSky = toColour(face.colour) * Colour(0.95F, 0.98F, 1.06F, 0);
    const Colour inSun = toColour(face.colour) * Colour(1.05F, 1, 0.9F, 0) + 0.04F;
    QRgb* const pixels = pixels_;
    fillTriangle(projected, band, [&](std::size_t index, const Corner& overDepth) {
        if (!(overDepth[0] > depth_.nearness[index]))
            return;
        depth_.nearness[index] = overDepth[0];
        depth_.objects[index] = face.object;
        const Corner values = overDepth * (1 / overDepth[0]);
        const float sunlight =
            values[4] > 0 ? values[4] * shadows_.sunAt(values[5], values[6], values[7]) : 0;
        pixels[index] = packed(values[3] * inSky + sunlight * inSun);
    });
}

/// Softens the stair-steps where one thing stands in front of another.
DTLAB_HOT void SceneRenderer::smoothEdges()
{
    const std::size_t width = image_.width();
    QRgb* const pixels = pixels_;
    const auto mean = [](QRgb a, QRgb b) { return (a & b) + ((a ^ b) >> 1 & 0x7F7F7F7F); };
    const std::vector<float>& nearness = depth_.nearness;
    depth_.forEachTouchedSpan([&](std::size_t first, std::size_t end) {
        for (std::size_t i = std::max(first, width); i < std::min(end, nearness.size() - width); ++i) {
            const float here = nearness[i];
            const auto bend = [&](std::size_t step) {
                return std::abs(nearness[i - step] + nearness[i + step] - 2 * here);
            };
            if (std::max(bend(1), bend(width)) > 0.004F * here)
                pixels[i] = mean(pixels[i], mean(mean(pixels[i - 1], pixels[i + 1]),
                                                 mean(pixels[i - width], pixels[i + width])));
        }
    });
}

} // namespace dtlab
