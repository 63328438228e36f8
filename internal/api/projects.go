package api

import (
	"context"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// ProjectPath names a project.
type ProjectPath struct {
	Project string `path:"project" doc:"The project's id."`
}

type projectInput struct {
	Name     string        `json:"name,omitempty" doc:"Without one the project is named by its host."`
	Settings settingsInput `json:"settings" doc:"The settings of its crawls. Only url is needed."`
}

type changesInput struct {
	Settings settingsInput `json:"settings"`
}

type renameInput struct {
	Name string `json:"name"`
}

type projectDeletion struct {
	ProjectPath
	WithCrawls bool `query:"with_crawls" doc:"Delete the project though it has crawls, and them with it."`
}

func (s *server) projectRoutes() {
	handle(s, "GET /projects", "listProjects", 0, "List the projects with their crawls.",
		func(ctx context.Context, _ *struct{}) (*excerpt.List[projects.Project], error) {
			return s.m.Projects(ctx)
		})
	handle(s, "POST /projects", "addProject", http.StatusCreated, "Add a project.",
		func(ctx context.Context, in *struct{ Body projectInput }) (*projects.Project, error) {
			values, err := in.Body.Settings.values()
			if err != nil {
				return nil, err
			}
			return s.m.AddProject(ctx, in.Body.Name, values)
		})
	handle(s, "GET /projects/{project}", "getProject", 0, "Get a project with its crawls.",
		func(ctx context.Context, in *ProjectPath) (*projects.Project, error) {
			return s.m.Project(ctx, in.Project)
		})
	handle(s, "PATCH /projects/{project}", "renameProject", 0, "Rename a project.",
		func(ctx context.Context, in *struct {
			ProjectPath
			Body renameInput
		}) (*projects.Project, error) {
			return s.m.RenameProject(ctx, in.Project, in.Body.Name)
		})
	handle(s, "PUT /projects/{project}/settings", "saveSettings", 0,
		"Replace a project's settings. A secret that is left out is kept, and none removes it.",
		func(ctx context.Context, in *struct {
			ProjectPath
			Body changesInput
		}) (*projects.Project, error) {
			values, err := in.Body.Settings.values()
			if err != nil {
				return nil, err
			}
			return s.m.SaveSettings(ctx, in.Project, values)
		})
	handleEmpty(s, "DELETE /projects/{project}", "deleteProject", "Delete a project with its schedules.", s.deleteProject)
}

func (s *server) deleteProject(ctx context.Context, in *projectDeletion) error {
	p, err := s.m.Project(ctx, in.Project)
	if err != nil {
		return err
	}
	if len(p.Crawls) > 0 && !in.WithCrawls {
		crawls := termtext.Count(len(p.Crawls), "crawl")
		return newProblem(http.StatusConflict, "the project has "+crawls+", which would be deleted with it; if that is meant, add with_crawls=true")
	}
	return s.m.DeleteProject(ctx, p.ID)
}
